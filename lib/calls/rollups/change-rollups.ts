import { chunk } from "es-toolkit/array";
import type { Pool, PoolClient } from "pg";
import { inTransaction } from "@/lib/platform/database/in-transaction";
import { addRollup, type Rollup, type RollupChanges, type RollupKey } from "./rollup";
import { packLatency, rollupFrom, STORED_COLUMNS, type StoredRollup, timeOfHour } from "./stored-rollup";

export const BUILT_UNTIL = "(extract(epoch FROM built_until) / 3600)::int";

const ROWS_AT_ONCE = 2_000;
const KEY_TYPES = "topic text, subject text, hours int, start int, agent text, key text";
const GIVEN_KEY = `g.topic, g.subject, g.hours, ${timeOfHour("g.start")}, g.agent, g.key`;
const KEY = "topic, subject, hours, start, agent, key";

// LIMIT keeps the planner to one lookup for each key, whatever it believes about the table's size.
const READ = `
SELECT g.position, t.* FROM json_to_recordset($1::json) AS g(position int, ${KEY_TYPES}),
  LATERAL (SELECT ${STORED_COLUMNS} FROM tallies WHERE (${KEY}) = (${GIVEN_KEY}) LIMIT 1) AS t`;

const WRITE = `
INSERT INTO tallies (${KEY}, ${STORED_COLUMNS})
SELECT ${GIVEN_KEY}, calls, failures, outcomes, decode(latency, 'base64'), "lastCall"
FROM json_to_recordset($1::json)
  AS g(${KEY_TYPES}, calls float8, failures float8, outcomes text, latency text, "lastCall" text)
ON CONFLICT (${KEY}) DO UPDATE SET (${STORED_COLUMNS}) =
  (excluded.calls, excluded.failures, excluded.outcomes, excluded.latency, excluded.last_call)`;

const DELETE = `
DELETE FROM tallies WHERE (${KEY}) IN (SELECT ${GIVEN_KEY} FROM json_to_recordset($1::json) AS g(${KEY_TYPES}))`;

const turns = new WeakMap<Pool, Promise<unknown>>();

/**
 * Runs `work` in a transaction while nobody else, on any replica, changes the rollups.
 * Within a process, those who wait hold no connection.
 */
export function withRollupsLocked<Result>(
  pool: Pool,
  work: (tx: PoolClient, builtUntil: number) => Promise<Result>,
): Promise<Result> {
  const run = (): Promise<Result> =>
    inTransaction(pool, "BEGIN", async (tx) => {
      const state = await tx.query(`SELECT ${BUILT_UNTIL} AS hour FROM tally_state FOR UPDATE`);
      return work(tx, state.rows[0].hour);
    });
  const turn = (turns.get(pool) ?? Promise.resolve()).then(run, run);
  turns.set(pool, turn);
  return turn;
}

async function applyBatch(tx: PoolClient, batch: [RollupKey, Rollup][]): Promise<void> {
  const { rows } = await tx.query<StoredRollup & { position: number }>(READ, [
    JSON.stringify(batch.map(([place], position) => ({ position, ...place }))),
  ]);
  for (const row of rows) addRollup(batch[row.position]?.[1] as Rollup, rollupFrom(row));

  const kept = batch
    .filter(([, { calls }]) => calls > 0)
    .map(([place, rollup]) => ({
      ...place,
      ...rollup,
      outcomes: JSON.stringify(rollup.outcomes, (_name, value) => (value === 0 ? undefined : value)),
      latency: packLatency(rollup.latency).toString("base64"),
    }));
  await tx.query(WRITE, [JSON.stringify(kept)]);
  const emptied = batch.filter(([, { calls }]) => calls <= 0).map(([place]) => place);
  if (emptied.length > 0) await tx.query(DELETE, [JSON.stringify(emptied)]);
}

/** Adds the changes to the stored rows, and uses them up. Call it within `withRollupsLocked`. */
export async function applyChanges(tx: PoolClient, changes: RollupChanges): Promise<void> {
  for (const batch of chunk(changes.all(), ROWS_AT_ONCE)) await applyBatch(tx, batch);
}
