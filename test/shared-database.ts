// Starting an embedded database costs more than most files' tests, so a worker keeps one and empties it for the next.
import { join } from "node:path";
import { once, retry } from "es-toolkit";
import type { Pool } from "pg";
import { createPool } from "@/lib/platform/database/create-pool";
import { startEmbeddedPostgres } from "@/lib/platform/database/embedded-postgres";
import { createLogger } from "@/lib/platform/logger";
import { shadowQueue } from "@/lib/releases/shadow/shadow-queue";
import { scratchDataFolder } from "@/tooling/scratch-data-folder";

/** Clearing the usual 128 MB slows an embedded database's start, and a test's data need not outlast a power cut. */
export const QUICK = "shared_buffers = 16MB\nfsync = off";

/** Differs once a table, column, index, constraint, trigger or function has been added, dropped or renamed. */
const SHAPE = `
SELECT (SELECT sum(objid::bigint) FROM pg_depend WHERE objid >= 16384) AS objects,
  (SELECT sum(hashtext(c::text)) FROM (
    SELECT relname, attname, atttypid, attnotnull FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE pg_class.oid >= 16384 AND attnum > 0) c) AS columns`;

const WRITTEN_TABLES = `
SELECT oid::regclass::text AS name FROM pg_class WHERE relkind = 'r' AND oid >= 16384 AND pg_relation_size(oid) > 0
  AND oid <> 'pgboss.queue'::regclass`;

const RESTART_SEQUENCES = "SELECT setval(seqrelid, seqstart, false) FROM pg_sequence";

const log = createLogger("silent");
const spares: Awaited<ReturnType<typeof startDatabase>>[] = [];

/** False outside a test run, where a database that is kept would also keep its process from ending. */
export const sharesDatabases = () => Boolean(process.env.TEST_SHARED_DATABASES);

const shapeOf = async (pool: Pool) => JSON.stringify((await pool.query(SHAPE)).rows);
const writtenTables = async (pool: Pool) => (await pool.query(WRITTEN_TABLES)).rows.map(({ name }) => name);

/** Statements that put back the few rows that are there now. */
async function dumpRows(pool: Pool) {
  const inserts = [];
  for (const table of await writtenTables(pool)) {
    const { rows } = await pool.query(`SELECT quote_literal(json_agg(t)) AS json FROM ${table} t`);
    inserts.push(
      `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, ${rows[0].json})`,
    );
  }
  return inserts.join(";");
}

async function startDatabase() {
  const folder = await scratchDataFolder(QUICK, process.env.TEST_SHARED_DATABASES);
  const postgres = await startEmbeddedPostgres(join(folder.path, "database"), { log });

  /** Each user gets a pool of its own, so that what an earlier one left running cannot reach the next. */
  async function connect() {
    const pool = createPool(postgres.connection, log);
    // It has one session for all its connections, and refuses a new one until it has seen the last one go.
    await retry(() => pool.query("DEALLOCATE ALL; DISCARD TEMP"), { retries: 1_000, delay: 20 });
    return pool;
  }

  async function withPool<Result>(work: (pool: Pool) => Promise<Result>) {
    const pool = await connect();
    return work(pool).finally(() => pool.end());
  }

  const first = await withPool(async (pool) => {
    // A queue is a table, which is made at its first use.
    const jobs = shadowQueue({ pool, log });
    await jobs.needsUpkeep().finally(() => jobs.stop());
    return { shape: await shapeOf(pool), rows: await dumpRows(pool) };
  });

  /** False if a test has changed more than its rows. */
  async function empty(pool: Pool) {
    if ((await shapeOf(pool)) !== first.shape) return false;
    await pool.query(`TRUNCATE ${await writtenTables(pool)} CASCADE; ${RESTART_SEQUENCES}; ${first.rows}`);
    return true;
  }

  return { connect, empty: () => withPool(empty), discard: () => postgres.kill().finally(folder.remove) };
}

/** A migrated, empty, embedded database, which nobody else uses until it is given back. */
export async function borrowDatabase() {
  const database = spares.pop() ?? (await startDatabase());
  return {
    async open() {
      const pool = await database.connect();
      return { pool, isAway: () => false, isDiskFull: () => false, close: () => pool.end() };
    },
    giveBack: once(async () => {
      if (await database.empty()) spares.push(database);
      else await database.discard();
    }),
  };
}
