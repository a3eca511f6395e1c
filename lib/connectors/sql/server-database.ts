import pg, { type ClientBase, type ClientConfig, type Pool } from "pg";
import { parseIntoClientConfig } from "pg-connection-string";
import type { Logger } from "pino";
import { asLibpqReads } from "@/lib/platform/database/as-libpq-reads";
import { Failure, messageOf } from "@/lib/platform/failure";
import type { Backend, Database } from "./database";
import { isLocalHost } from "./postgres-tls";

const MAX_CONNECTIONS = 5;
const CONNECT_MS = 10_000;

/** Every role can read the catalogue, so this knows Skillyard's tables under any address, login or replica. */
const HOLDS_SKILLYARD = `
  SELECT FROM pg_catalog.pg_attribute a JOIN pg_catalog.pg_class c ON c.oid = a.attrelid
  WHERE a.attname = 'sealed' AND c.relname IN ('connections', 'artifacts', 'outbox_messages')
  GROUP BY c.relnamespace HAVING count(*) = 3`;

const END_TRANSACTION = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND xact_start = $2`;

async function refuseSkillyard(client: ClientBase): Promise<void> {
  if ((await client.query(HOLDS_SKILLYARD)).rowCount === 0) return;
  throw new Failure("denied", "sql.own_database");
}

/** The parser drops spellings such as `ssl=require`. Unless the address says, another host gets TLS. */
function wantsTls(url: string, host: string | undefined): boolean {
  const said = [...new URL(url).searchParams].filter(([name]) => /^ssl_?(mode)?$/i.test(name));
  if (said.length === 0) return !isLocalHost(host);
  return said.some(([, value]) => !/^(0|false|off|disable)$/i.test(value));
}

/** pg fills any gap from the PG* variables or ~/.pgpass, and those belong to Skillyard's own database. */
function clientConfig(url: string): ClientConfig {
  const { password, ...given } = parseIntoClientConfig(asLibpqReads(url));
  const ssl = given.ssl ?? wantsTls(url, given.host);
  return {
    application_name: "skillyard-skill",
    ...given,
    // With no `host`, the certificate of a server that is named by its IP address is held against "localhost".
    ssl: ssl && { ...(ssl === true ? {} : ssl), host: given.host },
    port: given.port || 5432,
    database: given.database || given.user,
    password: () => String(password ?? ""),
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
  };
}

/** Hanging up is not enough: a server notices that only when it next has something to send. */
async function terminate(url: string, { pid, began }: Backend): Promise<void> {
  const client = new pg.Client({ ...clientConfig(url), query_timeout: CONNECT_MS }).on("error", () => {});
  await client.connect();
  await client.query(END_TRANSACTION, [pid, began]).finally(() => client.end());
}

function openPool(url: string): Pool {
  const { connectionTimeoutMillis, ...config } = clientConfig(url);
  // Given to the pool, the time limit would also end a wait for a busy connection.
  class Client extends pg.Client {
    constructor() {
      super({ ...config, connectionTimeoutMillis });
      // The statement under way reports the error. With no listener, it would also end the process.
      this.on("error", () => {});
    }
  }
  return new pg.Pool({ Client, max: MAX_CONNECTIONS, onConnect: refuseSkillyard }).on("error", () => {});
}

export function serverDatabase(url: string, log: Logger): Database {
  let pool: Pool | undefined;
  let waiting: Promise<unknown> = Promise.resolve();
  return {
    borrow: async () => {
      pool ??= openPool(url);
      const connecting = pool.connect();
      waiting = Promise.allSettled([waiting, connecting]).then(() => {});
      const client = await connecting;
      return {
        client,
        giveBack: () => client.release(),
        abandon: (backend) => {
          client.release(true);
          if (!backend) return;
          terminate(url, backend).catch((error) => log.warn(`Cannot stop a query: ${messageOf(error)}`));
        },
      };
    },
    // A pool that is ending never serves those who still wait for it.
    close: () => waiting.then(() => pool?.end()),
  };
}
