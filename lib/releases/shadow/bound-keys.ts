import { countBy } from "es-toolkit";

const MAX_KEYS = 50;
/** A field with more differing fields inside it than this can stand for them all. */
const MANY = 10;

function parentOf(key: string, depth: number): string | undefined {
  const start = key.indexOf(": ") + 1;
  const parts = key.slice(start).split(".");
  return parts.length > depth ? key.slice(0, start) + parts.slice(0, depth).join(".") : undefined;
}

/**
 * Keeps a pair's differences few, and loses none. Crowds go under their parent, the deepest first, so that a ruling
 * on a crowd leaves the fields beside it open.
 */
export function boundKeys(all: string[]): string[] {
  let keys = all;
  for (let depth = 5; depth >= 1 && keys.length > MAX_KEYS; depth--) {
    const sizes = new Map(Object.entries(countBy(keys, (key) => parentOf(key, depth) ?? "")));
    const grouped = keys.map((key) => {
      const parent = parentOf(key, depth);
      return parent && (sizes.get(parent) ?? 0) > MANY ? `${parent} (several)` : key;
    });
    keys = [...new Set(grouped)];
  }
  return keys;
}
