import { empty, type Sql, sqltag as sql } from "@prisma/client/runtime/client";
import type { Slot } from "@/lib/insights/time-slots";
import { DAY_MS } from "@/lib/platform/time-range";

export type OfferFilter = { skills?: string[]; agent?: string };

/** A subquery of `(skill, agent, winner, times)`: the slot's whole days, and the hours on either side of them. */
export function offerRows({ skills, agent }: OfferFilter, { from, to }: Slot): Sql {
  const firstDay = new Date(Math.min(Math.ceil(from.getTime() / DAY_MS) * DAY_MS, to.getTime()));
  const lastDay = new Date(Math.max(Math.floor(to.getTime() / DAY_MS) * DAY_MS, firstDay.getTime()));
  const part = (hours: number, start: Date, end: Date): Sql => sql`
    SELECT skill, agent, winner, times FROM offer_rollups
    WHERE hours = ${hours}::smallint AND start >= ${start} AND start < ${end}
      ${skills ? sql`AND skill = ANY (${skills}::text[])` : empty}
      ${agent === undefined ? empty : sql`AND agent = ${agent}`}`;
  return sql`(${part(1, from, firstDay)} UNION ALL ${part(24, firstDay, lastDay)} UNION ALL ${part(1, lastDay, to)})`;
}

/** A subquery of `(skill, agent, times)`. Each list is opened once, however often it was taken. */
export function listingRows({ skills, agent }: OfferFilter, { from, to }: Slot): Sql {
  return sql`(
    SELECT skill, agent, taken.times
    FROM (SELECT list_id, sum(times) AS times FROM listing_rollups WHERE hour >= ${from} AND hour < ${to} GROUP BY 1) AS taken
    JOIN tool_lists ON id = list_id ${agent === undefined ? empty : sql`AND agent = ${agent}`}, unnest(skills) AS skill
    ${skills ? sql`WHERE skill = ANY (${skills}::text[])` : empty})`;
}
