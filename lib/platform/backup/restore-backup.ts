import { escapeIdentifier, type Pool, type PoolClient } from "pg";
import { inTransaction } from "@/lib/platform/database/in-transaction";
import { applyMigration, lockMigrations, type Migration } from "@/lib/platform/database/migrate";
import { StartupError } from "@/lib/platform/startup-error";
import { type BackupHeader, listTables, tableList } from "./format";
import { type Batch, type OnFileLine, readBackup } from "./read-backup";

const FOREIGN_KEYS = `
SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS remove,
  format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`;

const SEQUENCES = `
SELECT format('SELECT setval(pg_get_serial_sequence(%L, %L), max(%I)) FROM %I',
  table_name, column_name, column_name, table_name) AS advance
FROM information_schema.columns WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'`;

/** What migrations make. Anything else in the database is somebody else's, and stays. */
function madeBy(migrations: Migration[], kind: "TABLE" | "TYPE"): string[] {
  const creation = new RegExp(`^CREATE ${kind} "?(\\w+)`, "gm");
  return migrations.flatMap(({ sql }) => [...sql.matchAll(creation)].map(([, name = ""]) => name));
}

async function clear(client: PoolClient, migrations: Migration[], mayReplace: boolean): Promise<void> {
  const own = madeBy(migrations, "TABLE");
  if (!(await listTables(client)).some((table) => own.includes(table))) return;
  if (!mayReplace)
    throw new StartupError(
      "The database has Skillyard's tables already. Use an empty one, or add --replace to erase them.",
    );
  await client.query(`
    DROP TABLE IF EXISTS ${tableList(own)} CASCADE;
    DROP TYPE IF EXISTS ${tableList(madeBy(migrations, "TYPE"))} CASCADE;
    DROP SCHEMA IF EXISTS pgboss CASCADE;
    DELETE FROM _prisma_migrations`);
}

async function load(client: PoolClient, own: string[], batches: AsyncIterable<Batch>): Promise<number> {
  const tables = (await listTables(client)).filter((table) => own.includes(table));
  // Skills and their versions refer to each other, so no order of tables would do.
  const keys = (await client.query<{ remove: string; add: string }>(FOREIGN_KEYS)).rows;
  for (const { remove } of keys) await client.query(remove);
  await client.query(`TRUNCATE ${tableList(tables)}`);
  let total = 0;
  for await (const { table, rows, count } of batches) {
    if (!tables.includes(table)) continue;
    const name = escapeIdentifier(table);
    await client.query(`INSERT INTO ${name} SELECT * FROM json_populate_recordset(NULL::${name}, $1::json)`, [
      rows,
    ]);
    total += count;
  }
  for (const { add } of keys) await client.query(add);
  for (const { advance } of (await client.query<{ advance: string }>(SEQUENCES)).rows)
    await client.query(advance);
  return total;
}

type Options = {
  replace: boolean;
  onFileLine?: OnFileLine;
  beforeErasing?: (client: PoolClient) => Promise<void>;
  beforeCommit?: (client: PoolClient) => Promise<void>;
};

/** Builds the schema as it was, loads the rows, and migrates them. If anything fails, the database is as it was. */
export async function restoreBackup(
  pool: Pool,
  migrations: Migration[],
  path: string,
  { replace, onFileLine, beforeErasing, beforeCommit }: Options,
): Promise<{ header: BackupHeader; rows: number }> {
  const { header, batches } = await readBackup(path, onFileLine);
  if (header.migrations.some((name) => !migrations.some((known) => known.name === name)))
    throw new StartupError(`A later Skillyard wrote ${path}. Upgrade, and then restore it.`);
  const wasApplied = ({ name }: Migration): boolean => header.migrations.includes(name);
  const rows = await inTransaction(pool, "BEGIN", async (client) => {
    await lockMigrations(client);
    await beforeErasing?.(client);
    await clear(client, migrations, replace);
    for (const migration of migrations.filter(wasApplied)) await applyMigration(client, migration);
    const loaded = await load(client, madeBy(migrations, "TABLE"), batches);
    for (const migration of migrations.filter((each) => !wasApplied(each)))
      await applyMigration(client, migration);
    await beforeCommit?.(client);
    return loaded;
  });
  // The rows are committed, so from here on nothing may make it look like a failure.
  await Promise.allSettled([pool.query("ANALYZE")]);
  return { header, rows };
}
