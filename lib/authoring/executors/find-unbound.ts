import type { Prisma, Transaction } from "@/lib/platform/database/db";
import type { SkillDefinition } from "@/lib/skills/document";
import { type SkillRow, withChannels } from "@/lib/skills/find-skill";
import { latestChannel } from "@/lib/skills/lineage/latest-channel";
import { isBehind, type Lineage, lineageAfter, whyBehind } from "@/lib/skills/lineage/lineage";
import { readHistories } from "@/lib/skills/lineage/read-history";
import { MARKED_AS_WAITING, needsExecutor } from "@/lib/skills/needs-executor";
import { storedDefinition } from "@/lib/skills/read-document";

export type Unbound = {
  skill: SkillRow;
  definition: SkillDefinition;
  lineage: Lineage;
  /** Set when stable has moved since that version was made. */
  whyOutdated?: string;
  /** Its stable version, if that one runs. */
  live?: SkillDefinition;
};

/** The version that the editor would open. */
function latestId(skill: SkillRow): string {
  return skill[`${latestChannel(skill)}Id`] ?? "";
}

/** The skills whose latest version needs an executor, by name, reading `size` of them at a time. */
export async function* findUnbound(
  db: Transaction,
  where: Prisma.SkillWhereInput,
  size: number,
): AsyncGenerator<Unbound[]> {
  const undrafted = { draftId: null, OR: [{ staging: MARKED_AS_WAITING }, { stable: MARKED_AS_WAITING }] };
  for (let after = ""; ; ) {
    const skills = await db.skill.findMany({
      where: {
        state: { not: "archived" },
        key: { gt: after },
        OR: [{ draft: MARKED_AS_WAITING }, undrafted],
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
    yield (await readHistories(db, skills)).flatMap((history) => {
      const { skill, versions } = history;
      const latest = versions.find(({ id }) => id === latestId(skill));
      const [definition, stable] = [definitions.get(latestId(skill)), definitions.get(skill.stableId ?? "")];
      if (!latest || !definition || !needsExecutor(definition)) return [];
      const lineage = lineageAfter(history, latest);
      const whyOutdated = isBehind(history, lineage)
        ? whyBehind(history, lineage, latest.version)
        : undefined;
      const live = stable && !needsExecutor(stable) ? stable : undefined;
      return { skill, definition, lineage, whyOutdated, live };
    });
    if (skills.length < size) return;
    after = skills.at(-1)?.key ?? "";
  }
}
