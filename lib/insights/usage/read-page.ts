import type { z } from "zod";
import { resolveChartRange } from "@/lib/insights/overview/chart-range";
import type { Platform } from "@/lib/platform/platform";
import type { usageListSchema } from "./usage-figures";

/** One page of a query that filters by `WITHIN` and gives a `name`, the dearest first. */
export async function readPage<Row>(
  { pool, now }: Platform,
  query: string,
  input: z.output<typeof usageListSchema>,
): Promise<{ items: Row[]; total: number }> {
  const { from, to } = resolveChartRange(input, now()).whole;
  const { rows } = await pool.query(
    `WITH sums AS (${query}) SELECT (SELECT count(*)::int FROM sums) AS total, coalesce(json_agg(page), '[]') AS items
     FROM (SELECT * FROM sums ORDER BY cost DESC, input_tokens DESC, name LIMIT $4 OFFSET $5) AS page`,
    [from, to, input.agent || null, input.limit, (input.page - 1) * input.limit],
  );
  return rows[0];
}
