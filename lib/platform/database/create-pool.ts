import { isPlainObject } from "es-toolkit";
import pg, {
  type ClientBase,
  type Pool,
  type PoolClient,
  type PoolConfig,
  type QueryConfig,
  type QueryResult,
} from "pg";
import type { Logger } from "pino";
import { isBehindPooler } from "./behind-pooler";

/** Prisma sends a transaction's related reads all at once, and pg means to stop queueing them. */
function queryInTurn(client: PoolClient): void {
  const query = client.query.bind(client) as (...args: unknown[]) => unknown;
  let previous: Promise<unknown> = Promise.resolve();
  const inTurn = (...args: unknown[]): unknown => {
    // A callback or a cursor answers by other means than a promise.
    if (typeof args.at(-1) === "function" || "submit" in Object(args[0])) return query(...args);
    const run = (): unknown => query(...args);
    previous = previous.then(run, run);
    return previous;
  };
  Object.assign(client, { query: inTurn });
}

/** The next server that a pooler picks would not know the name, or would have it already. */
function prepareNothing(client: ClientBase): void {
  const query = client.query.bind(client) as (...args: unknown[]) => unknown;
  const unnamed = (statement: unknown, ...rest: unknown[]): unknown =>
    query(isPlainObject(statement) ? { ...statement, name: undefined } : statement, ...rest);
  Object.assign(client, { query: unnamed });
}

export function createPool(options: PoolConfig, log: Logger): Pool {
  const pool = new pg.Pool({
    ...options,
    // Prisma's adapter sends times with no zone, and reads them back as UTC.
    // Postgres overrates the dashboards' queries, and compiling one takes ten times as long as running it.
    onConnect: async (client) => {
      await client.query("SET TIME ZONE 'UTC'; SET jit = off");
      // The embedded database, which has no address, makes its process id up.
      if (options.connectionString && (await isBehindPooler(client))) prepareNothing(client);
    },
  });
  pool.on("error", (error) => log.warn(`Lost a database connection: ${error.message}`));
  pool.on("connect", (client) => {
    // The query under way reports the error. With no listener, it would also end the process.
    client.on("error", () => {});
    queryInTurn(client);
  });

  // pg's own `query` hangs up after any SQL error. The embedded database has room for one connection,
  // and might refuse the new one before it has seen the old one go. A broken client is still dropped.
  async function query(statement: string | QueryConfig, values?: unknown[]): Promise<QueryResult> {
    const client = await pool.connect();
    try {
      return await client.query(statement, values);
    } finally {
      client.release();
    }
  }
  return options.max === 1 ? Object.assign(pool, { query }) : pool;
}
