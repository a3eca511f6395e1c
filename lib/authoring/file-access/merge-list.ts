import { difference, intersection, union, without } from "es-toolkit/array";
import type { AccessLists } from "@/lib/skills/change-access";

/** One access list, as a file gives it and as it is known to have been. */
export type ListFacts = {
  current: string[];
  given: string[];
  /** What the file gave when it was last read. */
  read?: string[];
  /** With no such reading: what the skill was created with, if that came from a file. */
  created?: string[];
  /** What the file was exported with, if that was since it was last read. */
  exported?: string[];
  /** The names that the skill has gained or lost since the last reading, or ever. */
  moved: string[];
};

function additions({ given, read, created, exported, moved }: ListFacts): string[] {
  const known = read ?? created;
  if (!exported) return difference(given, read ?? [...(created ?? []), ...moved]);
  // A name that the export came with is news only from another server. Here, it may have been revoked since.
  return given.filter(
    (name) => !exported.includes(name) || (known && !known.includes(name) && !moved.includes(name)),
  );
}

/** Applies what the file changed, and leaves what was changed elsewhere. */
export function mergeAgents(facts: ListFacts): string[] {
  const { current, given, read, created, exported = [] } = facts;
  const removed = difference([...(read ?? created ?? []), ...exported], given);
  return union(without(current, ...removed), additions(facts));
}

/** No roles means any user, so a file that names some never leaves the list empty by a change. */
export function mergeRoles(facts: ListFacts): string[] {
  const merged = mergeAgents(facts);
  const crossesEmpty = (merged.length === 0) !== (facts.current.length === 0);
  return crossesEmpty && facts.given.length > 0 ? [...new Set(facts.given)] : merged;
}

/** The part of a merge that admits nobody new. `byHand` are the names that a person has granted. */
export function closingPart(
  list: keyof AccessLists,
  current: string[],
  merged: string[],
  byHand: string[],
): string[] {
  const kept = intersection(current, [...merged, ...byHand]);
  if (list === "allowed_agents")
    return current.includes("*") && !kept.includes("*") ? union(kept, merged) : kept;
  return [kept, merged].find((roles) => roles.length > 0) ?? current;
}
