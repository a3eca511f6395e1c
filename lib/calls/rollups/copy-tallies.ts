import type { PoolClient } from "pg";
import { applyChanges } from "./change-tallies";
import { START_HOUR, STORED_COLUMNS, type StoredTally, tallyFrom } from "./stored-tally";
import { addTally, TallyChanges, type TallyKey } from "./tally";

const ROWS_AT_ONCE = 10_000;

/**
 * Adds each stored row that meets `where` to the rows that `into` names, or with a sign of -1 takes it out of
 * them. Call it within `withTalliesLocked`.
 */
export async function copyTallies(
  tx: PoolClient,
  { where, values }: { where: string; values: unknown[] },
  into: (source: TallyKey) => [TallyKey, 1 | -1][],
): Promise<void> {
  await tx.query(
    `DECLARE copied CURSOR FOR
     SELECT topic, subject, hours, ${START_HOUR} AS start, agent, key, ${STORED_COLUMNS}
     FROM tallies WHERE ${where} ORDER BY topic, subject`,
    values,
  );
  for (let isDone = false; !isDone; ) {
    const { rows } = await tx.query<TallyKey & StoredTally>(`FETCH ${ROWS_AT_ONCE} FROM copied`);
    const changes = new TallyChanges();
    for (const row of rows) {
      const tally = tallyFrom(row);
      for (const [place, sign] of into(row)) addTally(changes.at(place), tally, sign);
    }
    await applyChanges(tx, changes);
    isDone = rows.length < ROWS_AT_ONCE;
  }
  await tx.query("CLOSE copied");
}
