import type { Transaction } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import type { Release } from "@/lib/routing/catalogue-skill";
import { requireSkill, requireVersion, type SkillRow } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import type { Trial } from "./assess-rollout";

export type SkillTrial = Trial & { skill: SkillRow };

export async function trialOf(db: Transaction, skill: SkillRow, row: RolloutRow): Promise<SkillTrial> {
  const release = async (version: string): Promise<Release> => ({
    version,
    definition: storedDefinition(await requireVersion(db, skill, { version })),
  });
  return {
    skill,
    row,
    base: row.baseVersion ? await release(row.baseVersion) : undefined,
    candidate: await release(row.version),
  };
}

export type WhichRollout = { name: string; id?: string; version?: string };

/** The one with this id, or the latest of this version. With neither: the one in staging, else the last to end. */
export async function requireTrial(
  db: Transaction,
  { name, id, version }: WhichRollout,
): Promise<SkillTrial> {
  const skill = await requireSkill(db, name);
  const lastToEnd = { endedAt: { sort: "desc", nulls: "first" } } as const;
  const row = await db.rollout.findFirst({
    where: { skillId: skill.id, id, version },
    orderBy: [...(version ? [] : [lastToEnd]), { startedAt: "desc" }],
  });
  if (!row) {
    throw new Refusal(404, "rollout.not_found", {
      name: skill.name,
      hasId: Boolean(id),
      id,
      hasVersion: Boolean(version),
      version,
    });
  }
  return trialOf(db, skill, row);
}
