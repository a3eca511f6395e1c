import { isJsonObject, type Json } from "./json";
import { isLongNumber, isNumber } from "./long-number";

/** What stands in for a sensitive value, wherever one is hidden. */
export const MASK = "[masked]";

/** Shorter values would match inside unrelated text, so they are replaced only where they stand alone. */
const MIN_EMBEDDED_LENGTH = 4;
const MAX_SEPARATE_SEARCHES = 100;
const START_LENGTH = 16;

export function leaves(value: Json): (string | number)[] {
  if (Array.isArray(value) || isJsonObject(value)) return Object.values(value).flatMap(leaves);
  if (isLongNumber(value)) return [value.digits];
  return typeof value === "number" || (typeof value === "string" && value !== "") ? [value] : [];
}

function spellings(text: string): string[] {
  const encoded = encodeURIComponent(text.toWellFormed());
  return [
    text,
    encoded,
    encoded.replaceAll("'", "%27"),
    new URLSearchParams({ "": text }).toString().slice(1),
    JSON.stringify(text).slice(1, -1),
  ];
}

type ScrubText = (text: string) => string;

function oneByOne(secrets: string[], replacement: string): ScrubText {
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((rest, each) => rest.replaceAll(each, replacement), text);
}

/** Knows each secret by how it starts. It may hide a little more than the secret, and never less. */
function inOnePass(secrets: string[], replacement: string): ScrubText {
  const openings = new Set(secrets.map((secret) => secret.slice(0, MIN_EMBEDDED_LENGTH)));
  const reach = new Map<string, number>();
  for (const secret of secrets) {
    const start = secret.slice(0, START_LENGTH);
    reach.set(start, Math.max(secret.length, reach.get(start) ?? 0));
  }
  return (text) => {
    let scrubbed = "";
    let hiddenUntil = 0;
    for (let at = 0; at + MIN_EMBEDDED_LENGTH <= text.length; at++) {
      if (!openings.has(text.slice(at, at + MIN_EMBEDDED_LENGTH))) continue;
      for (let size = MIN_EMBEDDED_LENGTH; size <= START_LENGTH && at + size <= text.length; size++) {
        const length = reach.get(text.slice(at, at + size));
        if (!length) continue;
        if (at >= hiddenUntil) scrubbed += text.slice(hiddenUntil, at) + replacement;
        hiddenUntil = Math.max(hiddenUntil, at + length);
      }
    }
    return scrubbed + text.slice(hiddenUntil);
  };
}

/** Whether a text holds any of these, however short. Their number does not multiply its time. */
export function searchFor(values: string[]): (text: string) => boolean {
  const short = new Set(values.filter(({ length }) => length < MIN_EMBEDDED_LENGTH));
  const long = [...new Set(values)].filter((value) => !short.has(value));
  const remove = (long.length > MAX_SEPARATE_SEARCHES ? inOnePass : oneByOne)(long, "");
  return (text) => {
    for (let at = 0; short.size > 0 && at < text.length; at++)
      for (let size = 1; size < MIN_EMBEDDED_LENGTH; size++)
        if (short.has(text.slice(at, at + size))) return true;
    return remove(text) !== text;
  };
}

export type Scrub = <Value extends Json>(value: Value) => Value;

/** Replaces these values wherever they turn up: alone, inside text, in a URL or in JSON text. */
export function scrubberFor(values: Json[], replacement: string): Scrub {
  const whole = new Set(values.flatMap(leaves).map(String));
  if (whole.size === 0) return (value) => value;
  const embedded = [
    ...new Set([...whole].filter((text) => text.length >= MIN_EMBEDDED_LENGTH).flatMap(spellings)),
  ];
  const scrubText = (embedded.length > MAX_SEPARATE_SEARCHES ? inOnePass : oneByOne)(embedded, replacement);
  const scrub = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(scrub);
    if (isJsonObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [scrubText(key), scrub(item)]));
    }
    if (typeof value !== "string" && !isNumber(value)) return value;
    if (whole.has(String(value))) return replacement;
    return typeof value === "string" ? scrubText(value) : value;
  };
  return scrub as Scrub;
}
