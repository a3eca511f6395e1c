import type { Json, JsonObject } from "@/lib/platform/json";

/** A request whose fields, or their items, are places in a pool of JSON texts. */
export type PackedRequest = Record<string, number | number[]>;

/** Each request repeats the one before it, so keeping them whole would grow with the square of the turns. */
export function packRequest(pool: string[], request: JsonObject): PackedRequest {
  const places = new Map(pool.map((text, place) => [text, place]));
  const placeOf = (value: Json): number => {
    const text = JSON.stringify(value);
    return places.get(text) ?? pool.push(text) - 1;
  };
  return Object.fromEntries(
    Object.entries(request)
      .filter(([, value]) => value !== undefined)
      .map(([field, value]) => [field, Array.isArray(value) ? value.map(placeOf) : placeOf(value)]),
  );
}

export function unpackRequest(pool: string[], packed: PackedRequest): JsonObject {
  const valueAt = (place: number): Json => JSON.parse(pool[place] as string);
  return Object.fromEntries(
    Object.entries(packed).map(([field, at]) => [field, Array.isArray(at) ? at.map(valueAt) : valueAt(at)]),
  );
}
