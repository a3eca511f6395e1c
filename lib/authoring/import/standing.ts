import type { Transaction } from "@/lib/platform/database/db";
import { findSkills, type SkillRow, type VersionRow } from "@/lib/skills/find-skill";

export type Version = Omit<VersionRow, "document" | "createdAt">;

/** What the library has under a name. The versions come oldest first. */
export type Standing = { skill: SkillRow; versions: Version[] };

/** By key. */
export async function readStandings(db: Transaction, names: string[]): Promise<Map<string, Standing>> {
  const skills = [...(await findSkills(db, names)).values()];
  const history = await db.skillVersion.findMany({
    where: { skillId: { in: skills.map(({ id }) => id) } },
    omit: { document: true, createdAt: true },
    orderBy: { id: "asc" },
  });
  return new Map(
    skills.map((skill) => [
      skill.key,
      { skill, versions: history.filter(({ skillId }) => skillId === skill.id) },
    ]),
  );
}

/** The stable version, and the later ones that wait as the draft or in staging. */
export function currentVersions({ skill, versions }: Standing): Version[] {
  const { stableId, stagingId, draftId } = skill;
  return versions.filter(({ id }) => [stableId, stagingId, draftId].includes(id) && id >= (stableId ?? ""));
}
