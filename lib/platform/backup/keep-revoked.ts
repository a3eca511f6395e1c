import type { PoolClient } from "pg";
import { v7 as uuid } from "uuid";
import { listTables } from "./format";

export type Revoked = { agent_keys: number; api_tokens: number; users: number };

const COLUMNS = {
  audit_events: "id",
  agent_keys: "id, expires_at",
  api_tokens: "id",
  users: "id, role::text, password_hash, session_epoch",
};

const ROLE_CHANGED = "action = 'user.role_changed'";

const REMEMBER_DEMOTIONS = `
CREATE TEMP TABLE replaced_demotions ON COMMIT DROP AS
SELECT id, at, actor_kind, actor_name, action, subject, before, after FROM audit_events
WHERE CASE WHEN ${ROLE_CHANGED} THEN (after::json->>'role')::"Role" < (before::json->>'role')::"Role" END`;

/** As when it is restored over an older backup: it has a change of role that came after all that were known here. */
const BACKUP_HAS_LATER_ROLE = `EXISTS (
  SELECT FROM audit_events WHERE ${ROLE_CHANGED} AND subject = users.email
    AND id NOT IN (SELECT id FROM replaced_audit_events)
    AND at >= ALL (SELECT at FROM replaced_demotions WHERE subject = users.email))`;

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

/** They explain the lower roles, also to the next restore. Under their own ids they would pass for shared history. */
async function keepDemotions(client: PoolClient): Promise<void> {
  const { rows } = await client.query<{ id: string }>(
    `SELECT id FROM replaced_demotions
     WHERE (subject, at) NOT IN (SELECT subject, at FROM audit_events WHERE ${ROLE_CHANGED}) ORDER BY at`,
  );
  for (const { id } of rows)
    await client.query(
      `INSERT INTO audit_events (id, at, actor_kind, actor_name, action, subject, before, after)
       SELECT $2, at, actor_kind, actor_name, action, subject, before, after FROM replaced_demotions WHERE id = $1`,
      [id, uuid()],
    );
}

async function keepRevoked(client: PoolClient, knewLogins: boolean): Promise<Revoked | undefined> {
  const until = (await client.query<{ until: string }>(KNOWN_UNTIL)).rows[0]?.until;
  if (!until) return undefined;
  const remove = async (table: string, more = "true"): Promise<number> =>
    (await client.query(`DELETE FROM ${table} WHERE ${gone(table)} AND ${more}`, [until])).rowCount ?? 0;
  // Somebody must be left to run it, so the last admins stay.
  const mayGo = (await client.query(AN_ADMIN_STAYS)).rowCount ? "true" : "users.role <> 'admin'";
  await client.query(`
    UPDATE agent_keys SET expires_at = least(agent_keys.expires_at, later.expires_at)
    FROM replaced_agent_keys AS later WHERE later.id = agent_keys.id;
    UPDATE users SET password_hash = later.password_hash, session_epoch = later.session_epoch
    FROM replaced_users AS later WHERE later.id = users.id AND later.session_epoch >= users.session_epoch;
    UPDATE users SET role = least(users.role, later.role::"Role")
    FROM replaced_users AS later WHERE later.id = users.id AND ${mayGo} AND NOT ${BACKUP_HAS_LATER_ROLE}`);
  if (knewLogins) {
    // A refresh token that has been replaced would end its whole grant.
    await remove("user_logins");
    await client.query(`
      UPDATE user_logins SET sealed = later.sealed FROM replaced_user_logins AS later
      WHERE later.id = user_logins.id AND user_logins.kind = 'oauth'`);
  }
  await keepDemotions(client);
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
  const knewLogins = present.includes("user_logins");
  const tables = { ...COLUMNS, ...(knewLogins && { user_logins: "id, sealed" }) };
  // A restore is also the way out of a database whose tables are damaged.
  await client.query("SAVEPOINT remembering");
  try {
    for (const [table, columns] of Object.entries(tables))
      await client.query(
        `CREATE TEMP TABLE replaced_${table} ON COMMIT DROP AS SELECT ${columns} FROM ${table}`,
      );
    await client.query(REMEMBER_DEMOTIONS);
  } catch {
    await client.query("ROLLBACK TO remembering");
    return undefined;
  }
  await client.query("RELEASE remembering");
  return () => keepRevoked(client, knewLogins);
}
