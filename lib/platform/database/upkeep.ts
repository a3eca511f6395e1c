import { type PGlite, protocol } from "@electric-sql/pglite";
import { messageOf } from "@/lib/platform/failure";

const LOOK_MS = 5_000;
const CHECKPOINT_MS = 300_000;
const CHECKPOINT_BYTES = 64 * 2 ** 20;

/** The messages that end an exchange: a simple query, and Sync. */
const LAST_OF_EXCHANGE = [..."QS"].map((letter) => letter.charCodeAt(0));

/**
 * Autovacuum's rule, with the tables that hold large values. A crash loses the counts, so a table of some size
 * is also vacuumed if it has none.
 */
const MOST_IN_NEED = `
SELECT c.oid::pg_catalog.regclass::text FROM pg_catalog.pg_class c
WHERE c.relkind IN ('r', 'm', 't') AND c.relpersistence <> 't' AND (
  pg_catalog.pg_stat_get_dead_tuples(c.oid) > 500 + 0.1 * c.reltuples
  OR pg_catalog.age(c.relfrozenxid) > 200000000
  OR pg_catalog.pg_stat_get_vacuum_count(c.oid) = 0 AND pg_catalog.pg_relation_size(c.oid) > 4000000)
ORDER BY pg_catalog.pg_stat_get_last_vacuum_time(c.oid) NULLS FIRST LIMIT 1`;

/**
 * Does the work of Postgres's autovacuum and checkpointer, which PGlite lacks. It shares the one session, so it acts
 * only between the client's transactions, and on one table at a time.
 */
export class Upkeep {
  #logBytes = 0;
  #checkpointedAt = performance.now();
  /** There have been writes since the last look that found no table to vacuum. */
  #mayHaveDeadRows = true;
  #isLookDue = false;
  #isBetweenTransactions = true;

  noteLogWritten(bytes: number): void {
    this.#logBytes += bytes;
    this.#mayHaveDeadRows = true;
  }

  start(db: PGlite): void {
    const execute = db.execProtocolRawStream.bind(db);
    db.execProtocolRawStream = async (message, options) => {
      await execute(message, options);
      this.#isBetweenTransactions = LAST_OF_EXCHANGE.includes(message[0] ?? 0) && !db.isInTransaction();
      await this.#doWhatIsDue(db);
    };
    setInterval(() => {
      this.#isLookDue = true;
      void db.runExclusive(() => this.#doWhatIsDue(db));
    }, LOOK_MS).unref();
  }

  async #doWhatIsDue(db: PGlite): Promise<void> {
    if (!this.#isBetweenTransactions || !db.ready) return;
    try {
      if (this.#isLookDue) await this.#vacuumOne(db);
      const isOld = this.#logBytes > 0 && performance.now() - this.#checkpointedAt > CHECKPOINT_MS;
      if (isOld || this.#logBytes > CHECKPOINT_BYTES) await this.#checkpoint(db);
    } catch (error) {
      console.error(`Upkeep failed: ${messageOf(error)}`);
    }
  }

  async #vacuumOne(db: PGlite): Promise<void> {
    this.#isLookDue = false;
    if (!this.#mayHaveDeadRows) return;
    const table = await firstValue(db, MOST_IN_NEED);
    this.#mayHaveDeadRows = table !== undefined;
    if (table) await firstValue(db, `VACUUM ${table}`);
  }

  async #checkpoint(db: PGlite): Promise<void> {
    try {
      await firstValue(db, "CHECKPOINT");
    } finally {
      this.#logBytes = 0;
      this.#checkpointedAt = performance.now();
    }
  }
}

/** `db.query` would wait for the lock that the caller holds. */
async function firstValue(db: PGlite, sql: string): Promise<string | undefined> {
  const { messages } = await db.execProtocol(protocol.serialize.query(sql));
  const row = messages.find(({ name }) => name === "dataRow") as { fields: string[] } | undefined;
  return row?.fields[0];
}
