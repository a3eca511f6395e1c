import { raw } from "@prisma/client/runtime/client";
import { z } from "zod";
import type { Slot } from "@/lib/insights/time-slots";
import { ANY_OUTCOME } from "@/lib/routing/learning/add-offers";
import type { RoutingServices } from "@/lib/routing/services";
import { listingRows, type OfferFilter, offerRows } from "./offer-rows";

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

type Row = { subject: string; skill: string; winner: string | null; times: number };

export async function sumOffers(
  { db, searchLog }: Pick<RoutingServices, "db" | "searchLog">,
  by: "skill" | "agent",
  filter: OfferFilter,
  slot: Slot,
): Promise<Map<string, Offers>> {
  await searchLog.storeSearches();
  const rows = await db.$queryRaw<Row[]>`
    SELECT ${raw(by)} AS subject, skill, winner, sum(times)::float8 AS times FROM ${offerRows(filter, slot)} AS offers
    GROUP BY 1, 2, 3 HAVING sum(times) > 0
    UNION ALL
    SELECT ${raw(by)}, skill, NULL, sum(times)::float8 FROM ${listingRows(filter, slot)} AS listings GROUP BY 1, 2
    ORDER BY times DESC, winner`;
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
