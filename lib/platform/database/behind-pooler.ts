import type { ClientBase, Pool } from "pg";
import type { Logger } from "pino";
import { messageOf } from "@/lib/platform/failure";
import { inTransaction } from "./in-transaction";
import { lockMigrations } from "./migrate";

const ALTER_ROLE = `
  SELECT format('ALTER ROLE SESSION_USER IN DATABASE %I SET jit = off', current_database()) AS statement
  WHERE (SELECT reset_val FROM pg_settings WHERE name = 'jit') = 'on'`;

/** A pooler greets a client with a process id of its own making, since any of its servers may answer. */
export async function isBehindPooler(client: ClientBase): Promise<boolean> {
  const { rows } = await client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid");
  return rows[0]?.pid !== (client as ClientBase & { processID: number }).processID;
}

/** PgBouncer carries a client's time zone from one server to the next, but not `jit`. A role's default reaches all. */
export async function keepJitOff(pool: Pool, log: Logger): Promise<void> {
  await inTransaction(pool, "BEGIN", async (client) => {
    if (!(await isBehindPooler(client))) return;
    const [needed] = (await client.query<{ statement: string }>(ALTER_ROLE)).rows;
    if (!needed) return;
    // Replicas that start together would otherwise collide on the role's row.
    await lockMigrations(client);
    await client.query(needed.statement);
  }).catch((error: unknown) =>
    log.warn(`Cannot turn jit off for this role, so dashboards may be slow: ${messageOf(error)}.`),
  );
}
