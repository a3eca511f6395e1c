import { isJsonObject, type Json, sameJson } from "@/lib/platform/json";

type Value = Json | undefined;
type Parts = Map<string, Json>;

export type Side = "mine" | "theirs";
export type Edits = { base: Value; mine: Value; theirs: Value };
export type Conflict = { path: string[]; mine: Value; theirs: Value };

/** Lists whose order means little. Any other, such as a query's values, is merged as one value. */
const SETS =
  /^(tags|not_for|examples|depends_on|allowed_\w+|(trigger|capabilities)\.\w+|\w+_schema(\..+)?\.(required|enum))$/s;

const ITEM_NAMES = new Map([
  ["steps", "id"],
  ["tests", "name"],
]);

function listParts(list: Json[], path: string): Parts | undefined {
  const nameField = ITEM_NAMES.get(path);
  if (!nameField && !SETS.test(path)) return undefined;
  const keyOf = (item: Json): string =>
    nameField && isJsonObject(item) ? String(item[nameField]) : JSON.stringify(item);
  const parts = new Map(list.map((item) => [keyOf(item), item]));
  return parts.size === list.length ? parts : undefined;
}

function partsOf(value: Value, path: string[], asList: boolean): Parts | undefined {
  if (asList) return Array.isArray(value) ? listParts(value, path.join(".")) : undefined;
  return isJsonObject(value) ? new Map(Object.entries(value)) : undefined;
}

function sharedKeys(parts: Parts, other: Parts): string[] {
  return [...parts.keys()].filter((key) => other.has(key));
}

function reorders(parts: Parts, base: Parts): boolean {
  return !sameJson(sharedKeys(parts, base), sharedKeys(base, parts));
}

/** Steps run in their order, and two steps or tests that only share a name are not one. */
function cannotBlend(path: string[], { base }: Edits, parts: Record<keyof Edits, Parts>): boolean {
  if (path.length === 2) return ITEM_NAMES.has(path[0] ?? "") && base === undefined;
  if (path.join(".") !== "steps") return false;
  const { mine, theirs } = parts;
  return reorders(mine, parts.base) && reorders(theirs, parts.base) && reorders(mine, theirs);
}

/** The order of whoever reordered, with the other's additions where they were put. */
function mergeOrder(base: Parts, mine: Parts, theirs: Parts): string[] {
  const [lead, other] = reorders(mine, base) ? [mine, theirs] : [theirs, mine];
  const before = new Map<string, string[]>();
  let waiting: string[] = [];
  for (const key of other.keys()) {
    if (lead.has(key)) {
      before.set(key, waiting);
      waiting = [];
    } else {
      waiting.push(key);
    }
  }
  return [...[...lead.keys()].flatMap((key) => [...(before.get(key) ?? []), key]), ...waiting];
}

/** Joins two edits of one document. `choose` is asked wherever both changed the same thing differently. */
export function mergeEdits(edits: Edits, choose: (conflict: Conflict) => Side, path: string[] = []): Value {
  if (sameJson(edits.mine, edits.base)) return edits.theirs;
  if (sameJson(edits.theirs, edits.base) || sameJson(edits.mine, edits.theirs)) return edits.mine;

  const asList = Array.isArray(edits.mine);
  const base = edits.base === undefined ? new Map<string, Json>() : partsOf(edits.base, path, asList);
  const mine = partsOf(edits.mine, path, asList);
  const theirs = partsOf(edits.theirs, path, asList);
  if (!base || !mine || !theirs || cannotBlend(path, edits, { base, mine, theirs }))
    return edits[choose({ path, mine: edits.mine, theirs: edits.theirs })];

  const merged = mergeOrder(base, mine, theirs).flatMap((key): [string, Json][] => {
    const part = { base: base.get(key), mine: mine.get(key), theirs: theirs.get(key) };
    const value = mergeEdits(part, choose, [...path, key]);
    return value === undefined ? [] : [[key, value]];
  });
  return asList ? merged.map(([, value]) => value) : Object.fromEntries(merged);
}
