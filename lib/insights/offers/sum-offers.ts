import { z } from "zod";
import { DAY_MS, type Slot } from "@/lib/platform/time-range";
import { ANY_OUTCOME } from "@/lib/routing/learning/add-offers";
import type { RoutingServices } from "@/lib/routing/services";

export const offersSchema = z.object({
  offered: z.int().describe("Searches that had it among their results."),
  chosen: z.int().describe("Those of them that a successful call of it followed."),
  listed: z.int().describe("Tool lists that held it, taken without a search."),
  chosen_instead: z
    .array(z.object({ name: z.string(), times: z.int() }))
    .describe("What was called when it was offered and not chosen, most frequent first."),
});

export type Offers = z.output<typeof offersSchema>;

export function noOffers(): Offers {
  return { offered: 0, chosen: 0, listed: 0, chosen_instead: [] };
}

export type OfferFilter = { skills?: string[]; agent?: string };

const FILTER = "($1::text[] IS NULL OR skill = ANY ($1)) AND ($2::text IS NULL OR agent = $2)";

const offerRows = (hours: number, from: string, to: string): string => `
  SELECT skill, agent, winner, times FROM offer_rollups
  WHERE hours = ${hours} AND start >= ${from} AND start < ${to} AND ${FILTER}`;

// The slot runs from $3 to $6, and its whole days from $4 to $5. Each list is opened once, however often it was taken.
const ROWS = `
  ${offerRows(1, "$3", "$4")} UNION ALL ${offerRows(24, "$4", "$5")} UNION ALL ${offerRows(1, "$5", "$6")}
  UNION ALL SELECT skill, agent, NULL, taken.times
  FROM (SELECT list_id, sum(times) AS times FROM listing_rollups WHERE hour >= $3 AND hour < $6 GROUP BY 1) AS taken
  JOIN tool_lists ON id = list_id, unnest(skills) AS skill WHERE ${FILTER}`;

/** A `winner` of null counts listings. */
type Row = { subject: string; skill: string; winner: string | null; times: number };

export async function sumOffers(
  { pool, searchLog }: Pick<RoutingServices, "pool" | "searchLog">,
  by: "skill" | "agent",
  { skills, agent }: OfferFilter,
  { from, to }: Slot,
): Promise<Map<string, Offers>> {
  await searchLog.storeSearches();
  const firstDay = Math.min(Math.ceil(from.getTime() / DAY_MS) * DAY_MS, to.getTime());
  const lastDay = Math.max(Math.floor(to.getTime() / DAY_MS) * DAY_MS, firstDay);
  const { rows } = await pool.query<Row>(
    `SELECT ${by} AS subject, skill, winner, sum(times)::float8 AS times FROM (${ROWS}) AS counted
     GROUP BY 1, 2, 3 HAVING sum(times) > 0 ORDER BY 4 DESC, 3`,
    [skills, agent, from, new Date(firstDay), new Date(lastDay), to],
  );
  const sums = new Map<string, Offers>();
  for (const { subject, skill, winner, times } of rows) {
    const offers = sums.get(subject) ?? noOffers();
    sums.set(subject, offers);
    if (winner === null) offers.listed += times;
    else if (winner === ANY_OUTCOME) offers.offered += times;
    else if (winner === skill) offers.chosen += times;
    else offers.chosen_instead.push({ name: winner, times });
  }
  return sums;
}
