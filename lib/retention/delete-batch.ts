import type { Platform } from "@/lib/platform/platform";
import type { PayloadStore } from "./payload-stores";

export const BATCH_ROWS = 1_000;

export type Batch = { rows: number; last: string | null };

/** One short statement. It passes over locked rows, so replicas share the work and wait for nobody. */
export async function deleteBatch(
  { pool, now }: Platform,
  { table, order, erases, expired }: PayloadStore,
  cutoff: Date,
  from: string | null,
): Promise<Batch> {
  const statement = `
    WITH gone AS (
      ${erases ? `UPDATE ${table} SET ${erases} = NULL` : `DELETE FROM ${table}`}
      WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM ${table} WHERE ${expired(cutoff, now())} ${from === null ? "" : `AND ${order} >= $1`}
        ORDER BY ${order} LIMIT ${BATCH_ROWS} FOR UPDATE SKIP LOCKED))
      RETURNING ${order} AS position)
    SELECT count(*)::int AS rows, (array_agg(position ORDER BY position DESC))[1]::text AS last FROM gone`;
  const found = await pool.query<Batch>(statement, from === null ? [] : [from]);
  return found.rows[0] as Batch;
}
