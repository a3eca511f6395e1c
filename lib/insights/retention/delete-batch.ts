import { empty, raw, sqltag as sql } from "@prisma/client/runtime/client";
import type { Platform } from "@/lib/platform/platform";
import type { PayloadStore } from "./payload-stores";

export const BATCH_ROWS = 1_000;

export type Batch = { rows: number; last: string | null };

/** One short statement. It passes over locked rows, so replicas share the work and wait for nobody. */
export async function deleteBatch(
  { db, now }: Platform,
  store: PayloadStore,
  cutoff: Date,
  from: string | null,
): Promise<Batch> {
  const [table, order] = [raw(store.table), raw(store.order)];
  const [batch] = await db.$queryRaw<[Batch]>`
    WITH gone AS (
      ${store.erases ? sql`UPDATE ${table} SET ${raw(store.erases)} = NULL` : sql`DELETE FROM ${table}`}
      WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM ${table}
        WHERE ${store.expired(cutoff, now())} ${from === null ? empty : sql`AND ${order} >= ${from}`}
        ORDER BY ${order} LIMIT ${BATCH_ROWS} FOR UPDATE SKIP LOCKED))
      RETURNING ${order} AS position)
    SELECT count(*)::int AS rows, (array_agg(position ORDER BY position DESC))[1]::text AS last FROM gone`;
  return batch;
}
