import type { Pool } from "pg";
import { parse } from "pg-connection-string";
import type { Logger } from "pino";
import { messageOf } from "@/lib/platform/failure";
import { codeOf, StartupError } from "@/lib/platform/startup-error";
import { createPool } from "./create-pool";
import { isLocalHost, tlsAdvice } from "./postgres-tls";

const OLDEST_VERSION = 15;

/** The address with verified TLS, if it leads to another host and nobody has chosen otherwise. */
export function withDefaultTls(url: string, env: NodeJS.ProcessEnv = process.env): string {
  if (env.PGSSLMODE || /[?&]ssl(mode|cert|key|rootcert)?=[^&]/.test(url)) return url;
  try {
    if (isLocalHost(parse(url).host || env.PGHOST)) return url;
  } catch {
    // Connecting says what is wrong with it.
    return url;
  }
  return `${url}${url.includes("?") ? "&" : "?"}sslmode=verify-full`;
}

/** A pool on a Postgres server that has answered once. */
export async function connectPostgres(url: string, log: Logger): Promise<Pool> {
  const pool = createPool(
    {
      connectionString: url,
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
      `Cannot use the database${host ? ` at ${host}` : ""}: ${reason}. ${tlsAdvice(reason ?? "") ?? "Check that it is running and that DATABASE_URL is right."}`,
    );
  }
}
