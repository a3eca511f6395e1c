import type { Transaction } from "@/lib/platform/database/db";
import { addOffers, type Offer } from "./add-offers";

export type Choice = { id: string; skill: string };

/** Notes on each search the skills that it led to. Hold the lessons' revision, which makes replicas take turns. */
export async function markChosen(tx: Transaction, choices: Choice[]): Promise<void> {
  const marked = await tx.$queryRaw<(Offer & { before: string[] })[]>`
    UPDATE searches AS s SET chosen = s.chosen || fresh.skills
    FROM (
      SELECT id, chosen, array_agg(DISTINCT skill) AS skills
      FROM json_to_recordset(${JSON.stringify(choices)}::json) AS c(id uuid, skill text) JOIN searches USING (id)
      WHERE NOT skill = ANY (chosen) GROUP BY 1, 2) AS fresh
    WHERE s.id = fresh.id
    RETURNING s.at, s.agent, s.offered, s.chosen, fresh.chosen AS before`;
  await addOffers(
    tx,
    marked,
    marked.map((search) => ({ ...search, chosen: search.before })),
  );
}
