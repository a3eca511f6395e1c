import type { Json } from "@/lib/platform/json";
import { lockIn } from "@/lib/processes/packages/lock-format";
import type { SkillDocument } from "@/lib/skills/document";
import { type Conflict, mergeEdits, type Side } from "@/lib/skills/merge-edits";

/** Someone else's change, from `base` to `theirs`, which `version` holds. */
export type Merge<Part = SkillDocument> = { version: string; why: string; base: Part; theirs: Part };

/** `key` is the dotted path. In a later merge than the first, the merge's position comes before it. */
export type KeyedConflict = Conflict & { key: string };

/** The side to keep, by the key of each conflict. */
export type Picks = Record<string, Side>;

export type Merged = { merged: SkillDocument; conflicts: KeyedConflict[]; undecided: KeyedConflict[] };

/** Locks of different requirements are no choice for a person: the merged requirements are locked when it is saved. */
function sideOfLocks({ path, mine, theirs }: Conflict): Side | undefined {
  if (path[0] !== "python_lock") return undefined;
  if (mine === "") return "mine";
  const [own, other] = [mine, theirs].map((lock) => lockIn(String(lock ?? "")).origins.join("\n"));
  return own === other ? undefined : "theirs";
}

/** Brings each change into `mine`. Until a conflict has a pick, `merged` holds my side of it. */
export function mergeInTurn(
  mine: SkillDocument,
  merges: Pick<Merge<Partial<SkillDocument>>, "base" | "theirs">[],
  picks: Picks = {},
): Merged {
  const conflicts: KeyedConflict[] = [];
  let merged = mine;
  for (const [index, { base, theirs }] of merges.entries()) {
    const edits = { base: base as Json, mine: merged as Json, theirs: theirs as Json };
    merged = mergeEdits(edits, (conflict) => {
      const side = sideOfLocks(conflict);
      if (side) return side;
      const key = [...(index > 0 ? [index] : []), ...conflict.path].join(".");
      conflicts.push({ ...conflict, key });
      return picks[key] ?? "mine";
    }) as SkillDocument;
  }
  return { merged, conflicts, undecided: conflicts.filter(({ key }) => !picks[key]) };
}
