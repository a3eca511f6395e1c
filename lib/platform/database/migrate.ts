import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Pool, PoolClient } from "pg";
import { messageOf } from "@/lib/platform/failure";
import { StartupError } from "@/lib/platform/startup-error";
import { inTransaction } from "./in-transaction";

export type Migration = { name: string; sql: string; checksum: string };

/** The number that Prisma's own tools lock while they migrate. */
const MIGRATION_LOCK = 72_707_369;

const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

export async function readMigrations(folder: string): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      // Git may check files out with CRLF, which must not count as a change.
      const sql = (await readFile(join(folder, name, "migration.sql"), "utf8")).replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    }),
  );
}

/** Applies what is missing, each migration in a transaction of its own, and returns the names applied. */
export async function migrate(pool: Pool, migrations: Migration[]): Promise<string[]> {
  const applied: string[] = [];
  for (;;) {
    const next = await inTransaction(pool, "BEGIN", async (client) => {
      const pending = await firstPending(client, migrations);
      if (pending) await applyMigration(client, pending);
      return pending;
    }).catch((error: unknown) => {
      throw new StartupError(`Cannot migrate the database: ${messageOf(error)}.`);
    });
    if (!next) return applied;
    applied.push(next.name);
  }
}

/** Until the transaction ends. */
export async function lockMigrations(client: PoolClient): Promise<void> {
  await client.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
  await client.query(HISTORY_TABLE);
}

async function firstPending(client: PoolClient, migrations: Migration[]): Promise<Migration | undefined> {
  await lockMigrations(client);
  const { rows } = await client.query<{ migration_name: string; checksum: string }>(
    "SELECT migration_name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  const done = new Map(rows.map((row) => [row.migration_name, row.checksum]));
  const changed = migrations.find(({ name, checksum }) => done.has(name) && done.get(name) !== checksum);
  if (changed) {
    throw new Error(
      `${changed.name} was changed after it was applied. Restore that file, and put the change in a new migration`,
    );
  }
  return migrations.find(({ name }) => !done.has(name));
}

export async function applyMigration(client: PoolClient, { name, sql, checksum }: Migration): Promise<void> {
  try {
    await client.query(sql);
  } catch (error) {
    throw new Error(`${name} failed and was undone (${messageOf(error)})`);
  }
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksum, name],
  );
}
