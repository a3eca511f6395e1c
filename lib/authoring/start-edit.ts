import type { Transaction } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import type { Release } from "@/lib/routing/catalogue-skill";
import type { SkillRow } from "@/lib/skills/find-skill";
import { caughtUp, type Lineage, lineageAfter, versionIn } from "@/lib/skills/lineage/lineage";
import { mergeCleanly } from "@/lib/skills/lineage/merge-cleanly";
import { readHistory } from "@/lib/skills/lineage/read-history";
import { readDefinition, readMerge } from "@/lib/skills/lineage/read-merge";

/**
 * What a small addition is made to: the draft, with stable's later changes where they merge cleanly, else stable.
 * A staged version is left to its rollout, unless it is all that the skill has.
 */
export async function startEdit(db: Transaction, skill: SkillRow): Promise<Release & { lineage: Lineage }> {
  const history = await readHistory(db, skill);
  const draft = skill.draftId === skill.stagingId ? null : skill.draft;
  const start = versionIn(history, (draft ?? skill.stable ?? skill.staging)?.version);
  if (!start) {
    throw new Refusal(409, "version.none_to_edit", { name: skill.name });
  }
  const { version } = start;
  const definition = await readDefinition(db, history, version);
  const lineage = lineageAfter(history, start);
  const merge = await readMerge(db, history, lineage, version);
  const merged = merge && mergeCleanly(definition, merge);
  return merged
    ? { version, definition: merged, lineage: caughtUp(history, lineage) }
    : { version, definition, lineage };
}
