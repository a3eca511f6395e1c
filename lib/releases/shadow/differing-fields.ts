import { isJsonObject, type Json } from "@/lib/platform/json";
import { isLongNumber, isNumber } from "@/lib/platform/long-number";
import { type Likeness, likenessOf } from "./varying-parts";

type Value = Json | undefined;

export type Finding = { key: string; likeness: Likeness };

/** `again` is what a second run of `before`'s version gave. Where that varies, a difference may be noise. */
export type Sides = { before: Value; after: Value; again: Value };

/** How a field is called in a key. */
export type NameOf = (field: string) => string;

function fieldOf(value: Value, key: string): Value {
  return isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function typeOf(value: Value): string {
  if (value === null) return "null";
  if (isLongNumber(value)) return "number";
  return Array.isArray(value) ? "list" : typeof value;
}

/** A list's items share one path, so that the same field in any of them falls into one group. */
export function* differingFields(
  { before, after, again }: Sides,
  path: string,
  nameOf: NameOf = String,
): Generator<Finding> {
  const inShape = (change: string, varies: boolean): Finding => ({
    key: `${path} (${change})`,
    likeness: varies ? "unsure" : "differs",
  });
  if (before === undefined || after === undefined) {
    const change = before === undefined ? "added" : "removed";
    if (before !== after) yield inShape(change, typeOf(again) === typeOf(after));
  } else if (typeOf(before) !== typeOf(after)) {
    yield inShape("type", typeOf(again) === typeOf(after));
  } else if (Array.isArray(before) && Array.isArray(after)) {
    const repeated = Array.isArray(again) ? again : before;
    if (before.length !== after.length) yield inShape("length", repeated.length !== before.length);
    for (const [index, item] of before.slice(0, after.length).entries())
      yield* differingFields(
        { before: item, after: after[index], again: repeated[index] ?? item },
        `${path}[]`,
        nameOf,
      );
  } else if (isJsonObject(before) && isJsonObject(after)) {
    const repeated = isJsonObject(again) ? again : before;
    for (const key of Object.keys({ ...before, ...after })) {
      const sides = {
        before: fieldOf(before, key),
        after: fieldOf(after, key),
        again: fieldOf(repeated, key),
      };
      yield* differingFields(sides, `${path}.${nameOf(key)}`, nameOf);
    }
  } else if (isNumber(before) ? String(before) !== String(after) : before !== after) {
    yield { key: path, likeness: likenessOf(before, again, after) };
  }
}
