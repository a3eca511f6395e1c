import type { PoolClient } from "pg";
import { applyChanges } from "./change-rollups";
import { addRollup, RollupChanges, type RollupKey } from "./rollup";
import { rollupFrom, START_HOUR, STORED_COLUMNS, type StoredRollup } from "./stored-rollup";

const ROWS_AT_ONCE = 10_000;

/**
 * Adds each stored row that meets `where` to the rows that `into` names, or with a sign of -1 takes it out of
 * them. Call it within `withRollupsLocked`.
 */
export async function copyRollups(
  tx: PoolClient,
  { where, values }: { where: string; values: unknown[] },
  into: (source: RollupKey) => [RollupKey, 1 | -1][],
): Promise<void> {
  await tx.query(
    `DECLARE copied CURSOR FOR
     SELECT topic, subject, hours, ${START_HOUR} AS start, agent, key, ${STORED_COLUMNS}
     FROM tallies WHERE ${where} ORDER BY topic, subject`,
    values,
  );
  for (let isDone = false; !isDone; ) {
    const { rows } = await tx.query<RollupKey & StoredRollup>(`FETCH ${ROWS_AT_ONCE} FROM copied`);
    const changes = new RollupChanges();
    for (const row of rows) {
      const rollup = rollupFrom(row);
      for (const [place, sign] of into(row)) addRollup(changes.at(place), rollup, sign);
    }
    await applyChanges(tx, changes);
    isDone = rows.length < ROWS_AT_ONCE;
  }
  await tx.query("CLOSE copied");
}
