import type { Json } from "@/lib/platform/json";
import { isNumber } from "@/lib/platform/long-number";

/**
 * - `noise`: the two differ only in times and ids that also differ between two runs of one version.
 * - `unsure`: they differ only where that version varies, but in something that could matter, such as an amount.
 */
export type Likeness = "noise" | "unsure" | "differs";

const TIME = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?|\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT`;
/** A time, a number with a fraction, a word or an id, or one character of anything else. */
const PART = new RegExp(String.raw`${TIME}|\d+\.\d+|[A-Za-z\d]+(?:[-_][A-Za-z\d]+)*|[^]`, "g");
const IS_TIME = new RegExp(`^(?:${TIME})$`);
const IS_UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** A service's clocks may be this far apart. */
const SLACK_MS = 60_000;

/** In milliseconds. A number of ten or thirteen digits is taken for a count of seconds or milliseconds since 1970. */
function timeIn(part: string): number {
  if (IS_TIME.test(part)) return Date.parse(part);
  if (/^[12]\d{9}(\.\d+)?$/.test(part)) return Number(part) * 1_000;
  return /^[12]\d{12}$/.test(part) ? Number(part) : Number.NaN;
}

/** What marks out a kind of id: `req-` for `req-4f2a`. Undefined for a word or a number. */
function idKindOf(part: string): string | undefined {
  if (IS_UUID.test(part)) return "uuid";
  const prefix = /^[a-z]+[-_]/i.exec(part)?.[0] ?? "";
  const isId = /\d/.test(part) && (prefix !== "" || (part.length >= 8 && /[a-z]/i.test(part)));
  return isId ? prefix : undefined;
}

function likenessOfPart(one: string, again: string, other: string): Likeness {
  if (one === again) return "differs";
  const [first, second, time] = [one, again, other].map(timeIn) as [number, number, number];
  if (!Number.isNaN(first + second)) {
    const isBetween =
      time >= Math.min(first, second) - SLACK_MS && time <= Math.max(first, second) + SLACK_MS;
    return isBetween ? "noise" : "differs";
  }
  const kind = idKindOf(one);
  return kind !== undefined && [again, other].every((part) => idKindOf(part) === kind) ? "noise" : "unsure";
}

function sharedStart(one: string[], other: string[]): string[] {
  const end = one.findIndex((part, index) => part !== other[index]);
  return end < 0 ? one : one.slice(0, end);
}

/** Free text: all that the two runs start and end with must be in the other version's too. */
function likenessOfText(one: string[], again: string[], other: string[]): Likeness {
  const keeps = (a: string[], b: string[], c: string[]): boolean =>
    sharedStart(a, b).length <= sharedStart(a, c).length;
  return keeps(one, again, other) && keeps(one.toReversed(), again.toReversed(), other.toReversed())
    ? "unsure"
    : "differs";
}

/** Judges a value that differs between two versions, given what a second run of the first gave in its place. */
export function likenessOf(one: Json, again: Json | undefined, other: Json): Likeness {
  if (one === again || again === undefined) return "differs";
  if (typeof one !== "string" || typeof again !== "string" || typeof other !== "string") {
    const isNumeric = [one, again, other].every(isNumber);
    return isNumeric ? likenessOfPart(String(one), String(again), String(other)) : "unsure";
  }
  const [parts = [], repeated = [], others = []] = [one, again, other].map(
    (text): string[] => text.match(PART) ?? [],
  );
  if (parts.length !== repeated.length || parts.length !== others.length)
    return likenessOfText(parts, repeated, others);
  const found = new Set(
    parts.flatMap((part, index) =>
      part === others[index] ? [] : likenessOfPart(part, repeated[index] ?? "", others[index] ?? ""),
    ),
  );
  return (["differs", "unsure"] as const).find((likeness) => found.has(likeness)) ?? "noise";
}
