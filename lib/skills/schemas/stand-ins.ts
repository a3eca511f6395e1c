import { isJsonContainer, type Json } from "@/lib/platform/json";
import { isLongNumber } from "@/lib/platform/long-number";

// Ajv knows only doubles. It is given a copy with the nearest one for each long number, and the keywords
// that need every digit look up what the copy stands for.

/** Where Ajv found a value. */
export type Place = { parentData: object; parentDataProperty: string | number };

type Parts = Record<string | number, Json>;

const originals = new WeakMap<object, Json>();

function holdsLong(value: Json | undefined): boolean {
  if (typeof value !== "object" || value === null) return false;
  return isLongNumber(value) || (Array.isArray(value) ? value : Object.values(value)).some(holdsLong);
}

function copy(value: Json): Json {
  if (isLongNumber(value)) return Number(value.digits);
  if (!isJsonContainer(value)) return value;
  const entries = Object.entries(value).map(([key, part]): [string, Json] => [key, copy(part)]);
  if (entries.every(([key, part]) => part === (value as Parts)[key])) return value;
  const standIn = Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  originals.set(standIn, value);
  return standIn;
}

/** The arguments for one of Ajv's validators. */
export function standInFor(value: Json): [Json, Place?] {
  if (!holdsLong(value)) return [value];
  const holder = copy([value]) as [Json];
  return [holder[0], { parentData: holder, parentDataProperty: 0 }];
}

export function originalOf(value: Json, place: Partial<Place> | undefined): Json {
  if (isJsonContainer(value)) return originals.get(value) ?? value;
  const holder = typeof value === "number" && place?.parentData && originals.get(place.parentData);
  return holder ? ((holder as Parts)[place.parentDataProperty ?? 0] ?? value) : value;
}
