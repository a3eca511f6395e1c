import { z } from "zod";
import type { Json } from "@/lib/platform/json";
import { sayAt } from "@/lib/platform/message";
import { describeProblems, type FieldProblem, isRefusal, Refusal } from "@/lib/platform/refusal";
import { shorten } from "@/lib/platform/shorten";
import type { RuntimeServices } from "@/lib/runtime/services";
import { pinShared } from "@/lib/skills/code/pin-shared";
import { type SkillDocument, versionSchema } from "@/lib/skills/document";
import type { SkillRow } from "@/lib/skills/find-skill";
import { caughtUp, type History, type Lineage } from "@/lib/skills/lineage/lineage";
import { type KeyedConflict, type Merge, mergeInTurn } from "@/lib/skills/lineage/merge-in-turn";
import { readMerge } from "@/lib/skills/lineage/read-merge";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { requireDocument } from "./require-document";

const MAX_SHOWN_VALUE = 200;

export const resolutionSchema = z.object({
  resolve: z
    .record(z.string().max(2_000), z.enum(["mine", "theirs"]))
    .optional()
    .describe("By the path of each conflict: `mine` keeps this version's side, and `theirs` stable's."),
  as_saved: z.boolean().optional().describe("Merges nothing, and so undoes stable's later changes."),
  stable: versionSchema.optional().describe("The stable version that you saw. If it has moved, you get 409."),
});

export type Resolution = z.output<typeof resolutionSchema>;

/** `subject` names the edit, and `nextMove` says how its sender can settle a conflict. */
export type Behind = { document: SkillDocument; lineage: Lineage; subject: string; nextMove: string };

/** `merged` says why, if stable's changes were brought in. */
export type CaughtUp = { document: SkillDocument; lineage: Lineage; merged?: string };

function shown(value: Json | undefined): string {
  return value === undefined ? "nothing" : shorten(JSON.stringify(value), MAX_SHOWN_VALUE);
}

function conflictRefusal({ why, version }: Merge, conflicts: KeyedConflict[], nextMove: string): Refusal {
  const errors = conflicts.map(
    ({ key, mine, theirs }): FieldProblem =>
      sayAt(key, "version.conflict_at", { mine: shown(mine), version, theirs: shown(theirs) }),
  );
  const fields = shorten(conflicts.map(({ key }) => key).join(", "), 500);
  return new Refusal(409, "version.conflicts", { why, names: fields, nextMove, errors });
}

export function demandStable(skill: SkillRow, seen: string | undefined): void {
  if (seen === undefined || seen === skill.stable?.version) return;
  throw new Refusal(409, "version.not_stable", { seen, name: skill.name });
}

/** A fault that neither side has by itself would puzzle its sender, unless it is told of the merge. */
export function blameMerge(error: unknown, why: string | undefined): unknown {
  if (!why || !isRefusal(error) || error.status !== 422) return error;
  const { errors } = error;
  return new Refusal(409, "version.merge_fails", { why, problems: describeProblems(errors), errors });
}

/** Brings stable's later changes into an edit, or refuses with the conflicts. */
export async function catchUp(
  { db, settings }: RuntimeServices,
  history: History,
  { document, lineage, subject, nextMove }: Behind,
  { resolve, as_saved, stable }: Resolution = {},
): Promise<CaughtUp> {
  demandStable(history.skill, stable);
  const merge = as_saved ? undefined : await readMerge(db, history, lineage, subject);
  if (!merge) return { document, lineage: caughtUp(history, lineage) };
  const { merged, undecided } = mergeInTurn(document, [merge], resolve);
  if (undecided.length > 0) throw conflictRefusal(merge, undecided, nextMove);
  try {
    // One side may have dropped a shared file that the other began to use.
    const pinned = pinShared(requireDocument(merged), settings.get(SHARED_FILES), { widen: false });
    return { document: pinned, lineage: caughtUp(history, lineage), merged: merge.why };
  } catch (error) {
    throw blameMerge(error, merge.why);
  }
}
