import { escapeIdentifier } from "pg";
import type { Platform } from "./platform";
import type { Vault } from "./vault";

const PAGES_AT_ONCE = 200;

/** Every encrypted column is named so. */
const SEALED_COLUMNS = `
SELECT table_name AS "table", column_name AS "column" FROM information_schema.columns
WHERE table_schema = current_schema() AND column_name LIKE 'sealed%'`;

export type Resealed = { resealed: number; unreadable: number };

/** Text holds one or more sealed parts, with dots between them. Undefined if no known secret opens it. */
function resealed(vault: Vault, value: string | Buffer): string | Buffer | undefined {
  if (typeof value !== "string") return vault.reseal(value);
  const parts = value
    .split(".")
    .map((part) => vault.reseal(Buffer.from(part, "base64url"))?.toString("base64url"));
  return parts.includes(undefined) ? undefined : parts.join(".");
}

async function resealColumn(
  { pool, vault }: Platform,
  table: string,
  column: string,
  count: Resealed,
): Promise<void> {
  const size = await pool.query<{ pages: string }>(
    "SELECT pg_relation_size($1) / current_setting('block_size')::int AS pages",
    [table],
  );
  for (let page = 0; page < Number(size.rows[0]?.pages); page += PAGES_AT_ONCE) {
    const places = await pool.query<{ ctid: string }>(
      `SELECT ctid FROM ${table} WHERE ctid >= $1 AND ctid < $2 AND ${column} IS NOT NULL`,
      [`(${page},0)`, `(${page + PAGES_AT_ONCE},0)`],
    );
    // One at a time, since a value may be many megabytes.
    for (const { ctid } of places.rows) {
      const { rows } = await pool.query(`SELECT ${column} AS value FROM ${table} WHERE ctid = $1`, [ctid]);
      const value: string | Buffer | undefined = rows[0]?.value ?? undefined;
      if (value === undefined) continue;
      const next = resealed(vault, value);
      if (next === undefined) count.unreadable += 1;
      if (next === undefined || next === value) continue;
      await pool.query(`UPDATE ${table} SET ${column} = $2 WHERE ctid = $1 AND ${column} = $3`, [
        ctid,
        next,
        value,
      ]);
      count.resealed += 1;
    }
  }
}

/** Encrypts again whatever only the previous secret opens. Replicas may go on serving meanwhile. */
export async function reseal(platform: Platform): Promise<Resealed> {
  const columns = await platform.pool.query<{ table: string; column: string }>(SEALED_COLUMNS);
  const count: Resealed = { resealed: 0, unreadable: 0 };
  // A row that a replica updates may move behind a pass, so passes go on until one finds nothing.
  for (let before = -1; before !== count.resealed; ) {
    before = count.resealed;
    count.unreadable = 0;
    for (const { table, column } of columns.rows)
      await resealColumn(platform, escapeIdentifier(table), escapeIdentifier(column), count);
  }
  return count;
}
