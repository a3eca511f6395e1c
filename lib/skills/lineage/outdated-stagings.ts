import type { Transaction } from "@/lib/platform/database/db";
import { withChannels } from "@/lib/skills/find-skill";
import { isBehind, lineageAfter, versionIn, whyBehind } from "./lineage";
import { readHistories } from "./read-history";

/** By the id of each of these skills whose staged version is outdated: why, in plain words. */
export async function outdatedStagings(db: Transaction, skillIds: string[]): Promise<Map<string, string>> {
  const reasons = new Map<string, string>();
  if (skillIds.length === 0) return reasons;
  const skills = await db.skill.findMany({ where: { id: { in: skillIds } }, include: withChannels });
  for (const history of await readHistories(db, skills)) {
    const staged = versionIn(history, history.skill.staging?.version);
    const lineage = staged && lineageAfter(history, staged);
    if (staged && lineage && isBehind(history, lineage))
      reasons.set(history.skill.id, whyBehind(history, lineage, staged.version));
  }
  return reasons;
}
