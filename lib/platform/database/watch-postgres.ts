import type { Duplex } from "node:stream";
import pg, { type Pool, type PoolClient } from "pg";
import type { Logger } from "pino";
import { asLibpqReads } from "./as-libpq-reads";

const TICK_MS = 250;
/** Counted in ticks and not in time, so that a pause of this process is never taken for the database's. */
const TICKS_UNTIL_AWAY = 12;
const TICKS_UNTIL_HANG_UP = 20;
const TOO_MANY_CONNECTIONS = "53300";

export type PostgresWatch = { isAway(): boolean; stop(): void };

function hangUp(client: pg.Client | PoolClient): void {
  (client as unknown as { connection: { stream: Duplex } }).connection.stream.destroy();
}

/**
 * Asks Postgres for a sign of life, on a connection of its own, which a busy pool cannot hold up. A server that
 * has gone silent closes no socket, so this ends the queries that would wait for it for ever.
 */
export function watchPostgres(url: string, pool: Pool, log: Logger): PostgresWatch {
  // Idle ones too, or after a failover the next query would take a dead one.
  const pooled = new Set<PoolClient>();
  pool.on("acquire", (client) => pooled.add(client));
  pool.on("remove", (client) => pooled.delete(client));
  let client: pg.Client | undefined;
  let isAway = false;
  let isAsking = false;
  let silentTicks = 0;

  function note(away: boolean): void {
    if (away === isAway) return;
    isAway = away;
    if (away) log.error("The database is away. Requests get 503 until it is back.");
    else log.info("The database is back.");
  }

  async function ask(): Promise<void> {
    const wasConnected = client !== undefined;
    try {
      if (!client) {
        client = new pg.Client({ connectionString: asLibpqReads(url), application_name: "skillyard" }).on(
          "error",
          () => {},
        );
        await client.connect();
      }
      await client.query("SELECT");
      note(false);
    } catch (error) {
      if (client) hangUp(client);
      client = undefined;
      // One lost connection is no outage, if the next can be made.
      if (!wasConnected) note((error as { code?: string }).code !== TOO_MANY_CONNECTIONS);
    }
  }

  const timer = setInterval(() => {
    silentTicks = isAsking ? silentTicks + 1 : 0;
    if (silentTicks >= TICKS_UNTIL_AWAY) note(true);
    if (silentTicks >= TICKS_UNTIL_HANG_UP) for (const each of [client ?? [], ...pooled].flat()) hangUp(each);
    if (isAsking) return;
    isAsking = true;
    void ask().finally(() => {
      isAsking = false;
    });
  }, TICK_MS).unref();

  return {
    isAway: () => isAway,
    stop(): void {
      clearInterval(timer);
      const last = client;
      // Its failure, once it is hung up, is no news.
      isAway = true;
      if (last) hangUp(last);
    },
  };
}
