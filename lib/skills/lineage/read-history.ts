import { groupBy } from "es-toolkit";
import type { Transaction } from "@/lib/platform/database/db";
import type { SkillRow } from "@/lib/skills/find-skill";
import type { History } from "./lineage";

/** In the order of `skills`. */
export async function readHistories(db: Transaction, skills: SkillRow[]): Promise<History[]> {
  if (skills.length === 0) return [];
  const versions = await db.skillVersion.findMany({
    where: { skillId: { in: skills.map(({ id }) => id) } },
    omit: { document: true },
    orderBy: { id: "asc" },
  });
  const bySkill = groupBy(versions, ({ skillId }) => skillId);
  return skills.map((skill) => ({ skill, versions: bySkill[skill.id] ?? [] }));
}

export async function readHistory(db: Transaction, skill: SkillRow): Promise<History> {
  return (await readHistories(db, [skill]))[0] as History;
}
