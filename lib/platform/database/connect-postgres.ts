import type { Pool } from "pg";
import type { Logger } from "pino";
import { messageOf } from "@/lib/platform/failure";
import { codeOf, StartupError } from "@/lib/platform/startup-error";
import { asLibpqReads } from "./as-libpq-reads";
import { createPool } from "./create-pool";

const OLDEST_VERSION = 15;

/** A pool on a Postgres server that has answered once. */
export async function connectPostgres(url: string, log: Logger): Promise<Pool> {
  const pool = createPool(
    {
      connectionString: asLibpqReads(url),
      application_name: "skillyard",
      max: 10,
      connectionTimeoutMillis: 10_000,
      keepAlive: true,
    },
    log,
  );
  try {
    const { rows } = await pool.query<{ server_version: string }>("SHOW server_version");
    const version = Number.parseInt(rows[0]?.server_version ?? "", 10);
    if (version < OLDEST_VERSION) {
      throw new Error(`it is Postgres ${version}, and Skillyard needs ${OLDEST_VERSION} or later`);
    }
    return pool;
  } catch (error) {
    await pool.end();
    const host = URL.parse(url)?.host;
    // When a name has several addresses and all refuse, the error has a code and no message.
    const reason = messageOf(error) || codeOf(error);
    throw new StartupError(
      `Cannot use the database${host ? ` at ${host}` : ""}: ${reason}. Check that it is running and that DATABASE_URL is right.`,
    );
  }
}
