import type { PoolClient } from "pg";
import { listTables } from "./format";

export type Revoked = { agent_keys: number; api_tokens: number; users: number };

const COLUMNS = {
  audit_events: "id",
  agent_keys: "id, expires_at",
  api_tokens: "id",
  users: "id, role::text, password_hash",
};

/**
 * The time up to which the replaced database knew all that the backup does, by the audit log that they share.
 * No row if they share none, as when a backup is restored over a new installation.
 */
const KNOWN_UNTIL = `
SELECT coalesce((SELECT min(at) FROM audit_events WHERE id > shared.id), 'infinity')::text AS until
FROM (SELECT id FROM audit_events JOIN replaced_audit_events USING (id) ORDER BY id DESC LIMIT 1) AS shared`;

const gone = (table: string): string =>
  `created_at < $1::timestamptz AND id NOT IN (SELECT id FROM replaced_${table})`;

const AN_ADMIN_STAYS = `
SELECT FROM users JOIN replaced_users AS later USING (id) WHERE users.role = 'admin' AND later.role = 'admin'`;

async function keepRevoked(client: PoolClient): Promise<Revoked | undefined> {
  const until = (await client.query<{ until: string }>(KNOWN_UNTIL)).rows[0]?.until;
  if (!until) return undefined;
  const remove = async (table: string, more = "true"): Promise<number> =>
    (await client.query(`DELETE FROM ${table} WHERE ${gone(table)} AND ${more}`, [until])).rowCount ?? 0;
  // Somebody must be left to run it, so the last admins stay.
  const mayGo = (await client.query(AN_ADMIN_STAYS)).rowCount ? "true" : "users.role <> 'admin'";
  await client.query(`
    UPDATE agent_keys SET expires_at = least(agent_keys.expires_at, later.expires_at)
    FROM replaced_agent_keys AS later WHERE later.id = agent_keys.id;
    UPDATE users SET password_hash = later.password_hash FROM replaced_users AS later WHERE later.id = users.id;
    UPDATE users SET role = least(users.role, later.role::"Role")
    FROM replaced_users AS later WHERE later.id = users.id AND ${mayGo}`);
  const users = await remove("users", mayGo);
  // One who stays for that reason alone needs `skillyard reset-password`: no password gives this hash.
  await client.query(
    `UPDATE users SET password_hash = regexp_replace(password_hash, '[^$]*$', repeat('A', 43)) WHERE ${gone("users")}`,
    [until],
  );
  return { agent_keys: await remove("agent_keys"), api_tokens: await remove("api_tokens"), users };
}

/**
 * Notes who has access, before the tables are erased. Gives the function that, once they are restored, takes away
 * again what was taken away after the backup was made.
 */
export async function rememberAccess(
  client: PoolClient,
): Promise<(() => Promise<Revoked | undefined>) | undefined> {
  const present = await listTables(client);
  if (!Object.keys(COLUMNS).every((table) => present.includes(table))) return undefined;
  // A restore is also the way out of a database whose tables are damaged.
  await client.query("SAVEPOINT remembering");
  try {
    for (const [table, columns] of Object.entries(COLUMNS))
      await client.query(
        `CREATE TEMP TABLE replaced_${table} ON COMMIT DROP AS SELECT ${columns} FROM ${table}`,
      );
  } catch {
    await client.query("ROLLBACK TO remembering");
    return undefined;
  }
  await client.query("RELEASE remembering");
  return () => keepRevoked(client);
}
