export const text = (length: number): string => "a".repeat(length);

export function list<Item>(length: number, make: (at: number) => Item): Item[] {
  return Array.from({ length }, (_, at) => make(at));
}

export const names = (length: number): string[] => list(length, (at) => `n${at}`);

/** Lists inside one another, `depth` in all. */
export const nested = (depth: number): unknown => JSON.parse("[".repeat(depth) + "]".repeat(depth));
