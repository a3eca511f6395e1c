import type { Platform } from "@/lib/platform/platform";
import { MAX_LESSONS_PER_SKILL, type SearchEngine } from "@/lib/routing/search/search-engine";

type Row = { skill: string; request: string; agent: string };
type SealedRow = Omit<Row, "request"> & { sealed: string };

/** Keeps the index's lessons in step with the database. Each counts only for the agent that taught it. */
export function followLessons({ db, vault, changes }: Platform, search: SearchEngine): Promise<void> {
  return changes.follow("lessons", async (since) => {
    const changed = await db.lesson.groupBy({ by: ["skill"], where: { revision: { gt: since } } });
    if (changed.length === 0) return;
    const bySkill = new Map(changed.map(({ skill }): [string, Row[]] => [skill, []]));
    const rows = await db.$queryRaw<SealedRow[]>`
      SELECT changed.skill, sealed, agent FROM unnest(${[...bySkill.keys()]}::text[]) AS changed(skill), LATERAL (
        SELECT sealed_request AS sealed, agent FROM lessons WHERE skill = changed.skill AND state = 'active'
        ORDER BY at DESC LIMIT ${MAX_LESSONS_PER_SKILL}) AS newest`;
    for (const { sealed, ...row } of rows) {
      const request = vault.open<string>(sealed);
      if (request !== undefined) bySkill.get(row.skill)?.push({ ...row, request });
    }
    for (const [skill, lessons] of bySkill) search.setLessons(skill, lessons);
  });
}
