import { isEqual, isPlainObject, union } from "es-toolkit";

function isWords(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((each) => typeof each === "string");
}

function rebase(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isEqual(mine, base)) return theirs;
  if (isEqual(theirs, base)) return mine;
  if (isWords(base) && isWords(mine) && isWords(theirs)) {
    const isKept = (word: string): boolean =>
      !base.includes(word) || (mine.includes(word) && theirs.includes(word));
    // A wildcard beside names would undo the other's narrowing of the list.
    if (![...mine, ...theirs].includes("*")) return union(theirs, mine).filter(isKept);
  }
  // Fields of two different kinds of thing do not mix.
  if (!isPlainObject(mine) || !isPlainObject(theirs) || mine.type !== theirs.type) return mine;
  const before = isPlainObject(base) ? base : {};
  const fields = union(Object.keys(theirs), Object.keys(mine)).map((field) => [
    field,
    rebase(before[field], mine[field], theirs[field]),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** Someone else's change to `base`, with mine on top. Where both changed one value, what I typed stays. */
export function rebaseEdit<Value>(base: Value, mine: Value, theirs: Value): Value {
  return rebase(base, mine, theirs) as Value;
}
