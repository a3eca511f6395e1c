import { join } from "node:path";
import type { Pool } from "pg";
import type { Config } from "@/lib/platform/config";
import { StartupError } from "@/lib/platform/startup-error";
import { keepJitOff } from "./behind-pooler";
import { connectPostgres } from "./connect-postgres";
import { createPool } from "./create-pool";
import { type EmbeddedOptions, startEmbeddedPostgres } from "./embedded-postgres";
import { type Migration, migrate, readMigrations } from "./migrate";
import { watchEmbedded } from "./watch-embedded";
import { watchPostgres } from "./watch-postgres";

export type Database = { pool: Pool; isAway(): boolean; isDiskFull(): boolean; close(): Promise<void> };

export function ownMigrations({ appRoot }: Config): Promise<Migration[]> {
  return readMigrations(join(appRoot, "prisma", "migrations"));
}

/** Without the job queue, approvals would never expire and nothing would be deleted. It is checked before anything is migrated. */
async function requireRoomForJobs(pool: Pool): Promise<void> {
  const { rows } = await pool.query<{ grant: string }>(
    `SELECT format('GRANT CREATE ON DATABASE %I TO %I', current_database(), current_user) AS "grant"
     WHERE NOT has_database_privilege(current_database(), 'CREATE') AND to_regnamespace('pgboss') IS NULL`,
  );
  if (rows[0])
    throw new StartupError(
      `The job queue needs a schema of its own. As the database's owner, run: ${rows[0].grant};`,
    );
}

/** Connects to the configured database, or starts the embedded one, and brings its schema up to date. */
export async function openDatabase(config: Config, options: EmbeddedOptions): Promise<Database> {
  const database = await connectDatabase(config, options);
  try {
    await requireRoomForJobs(database.pool);
    await migrate(database.pool, await ownMigrations(config));
    if (config.databaseUrl) await keepJitOff(database.pool, options.log);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** Leaves the schema as it is. */
export async function connectDatabase(
  { databaseUrl, dataDir }: Config,
  options: EmbeddedOptions,
): Promise<Database> {
  if (databaseUrl) {
    const pool = await connectPostgres(databaseUrl, options.log);
    const watch = watchPostgres(databaseUrl, pool, options.log);
    return {
      pool,
      isAway: watch.isAway,
      isDiskFull: () => false,
      close: () => pool.end().finally(watch.stop),
    };
  }
  const folder = join(dataDir, "database");
  const embedded = await startEmbeddedPostgres(folder, options);
  const watch = watchEmbedded(embedded, folder, options.log);
  const pool = createPool(embedded.connection, options.log);
  return {
    pool,
    isAway: watch.isAway,
    isDiskFull: watch.isDiskFull,
    async close(): Promise<void> {
      await pool.end().finally(watch.stop);
      await embedded.stop();
    },
  };
}
