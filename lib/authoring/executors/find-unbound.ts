import semver from "semver";
import type { Prisma, Transaction } from "@/lib/platform/database/db";
import type { SkillDefinition } from "@/lib/skills/document";
import { type SkillRow, withChannels } from "@/lib/skills/find-skill";
import { needsExecutor } from "@/lib/skills/needs-executor";
import { storedDefinition } from "@/lib/skills/read-document";

export type Unbound = {
  skill: SkillRow;
  versionId: string;
  definition: SkillDefinition;
  /** Its stable version, if that one runs. */
  live?: SkillDefinition;
};

/** Documents are stored as text, so this only narrows down which ones to parse. */
const MARKED = { document: { contains: '"needs_executor":true' } };

/** The version that the editor would open. */
function latestId({ draftId, stagingId, stableId, staging, stable }: SkillRow): string {
  const isStagingNewer = staging && (!stable || semver.gt(staging.version, stable.version));
  return draftId ?? (isStagingNewer ? stagingId : stableId) ?? "";
}

/** The skills whose latest version needs an executor, by name, reading `size` of them at a time. */
export async function* findUnbound(
  db: Transaction,
  where: Prisma.SkillWhereInput,
  size: number,
): AsyncGenerator<Unbound[]> {
  const undrafted = { draftId: null, OR: [{ staging: MARKED }, { stable: MARKED }] };
  for (let after = ""; ; ) {
    const skills = await db.skill.findMany({
      where: {
        state: { not: "archived" },
        key: { gt: after },
        OR: [{ draft: MARKED }, undrafted],
        AND: where,
      },
      include: withChannels,
      orderBy: { key: "asc" },
      take: size,
    });
    if (skills.length === 0) return;
    const rows = await db.skillVersion.findMany({
      where: { id: { in: skills.flatMap((skill) => [latestId(skill), skill.stableId ?? []].flat()) } },
      select: { id: true, document: true },
    });
    const definitions = new Map(rows.map((row) => [row.id, storedDefinition(row)]));
    yield skills.flatMap((skill) => {
      const versionId = latestId(skill);
      const [definition, stable] = [definitions.get(versionId), definitions.get(skill.stableId ?? "")];
      if (!definition || !needsExecutor(definition)) return [];
      return { skill, versionId, definition, live: stable && !needsExecutor(stable) ? stable : undefined };
    });
    if (skills.length < size) return;
    after = skills.at(-1)?.key ?? "";
  }
}
