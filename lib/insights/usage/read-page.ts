import type { z } from "zod";
import { resolveChartRange } from "@/lib/insights/overview/chart-range";
import type { Platform } from "@/lib/platform/platform";
import { type usageListSchema, valuesWithin } from "./usage-figures";

/** One page of a query that filters by `WITHIN` and gives a `name`, the dearest first. `more` are its values from $7. */
export async function readPage<Row>(
  { pool, now }: Platform,
  query: string,
  input: z.output<typeof usageListSchema>,
  more: unknown[] = [],
): Promise<{ items: Row[]; total: number }> {
  const { whole } = resolveChartRange(input, now());
  const { rows } = await pool.query(
    `WITH sums AS (${query}) SELECT (SELECT count(*)::int FROM sums) AS total, coalesce(json_agg(page), '[]') AS items
     FROM (SELECT * FROM sums ORDER BY cost DESC, input_tokens DESC, name LIMIT $5 OFFSET $6) AS page`,
    [...valuesWithin(whole, input), input.limit, (input.page - 1) * input.limit, ...more],
  );
  return rows[0];
}
