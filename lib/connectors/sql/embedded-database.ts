import { createHash } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Pool } from "pg";
import type { Logger } from "pino";
import { SQL_FOLDER } from "@/lib/platform/backup/find-places";
import { createPool } from "@/lib/platform/database/create-pool";
import { type EmbeddedPostgres, startEmbeddedPostgres } from "@/lib/platform/database/embedded-postgres";
import { withDeadline } from "@/lib/platform/deadline";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import type { Database, Session } from "./database";
import { seedOnce } from "./seed-once";

const SEED_MS = 120_000;

/** The process behind one folder. Whatever touches it waits for its turn, since it has one connection. */
class Child {
  /** An edited connection's old and new links overlap, and share the process. */
  links = 0;
  readonly #folder: string;
  readonly #log: Logger;
  #running: { postgres: EmbeddedPostgres; pool: Pool } | undefined;
  #last: Promise<void> = Promise.resolve();

  constructor(folder: string, log: Logger) {
    this.#folder = folder;
    this.#log = log;
  }

  async borrow(seed: string | undefined, signal: AbortSignal): Promise<Session> {
    const endTurn = await this.#turn();
    const killAndEndTurn = (): void => void this.#end("kill").finally(endTurn);
    if (signal.aborted) {
      endTurn();
      throw signal.reason;
    }
    try {
      const client = await (this.#running?.pool ?? (await this.#start(seed))).connect();
      return {
        client,
        giveBack: () => {
          client.release();
          endTurn();
        },
        // PGlite can neither cancel a query nor time one out. The next statement starts it again.
        abandon: () => {
          client.release(true);
          killAndEndTurn();
        },
      };
    } catch (error) {
      killAndEndTurn();
      throw error;
    }
  }

  async stop({ erase }: { erase: boolean }): Promise<void> {
    const endTurn = await this.#turn();
    try {
      await this.#end(erase ? "kill" : "stop");
      if (erase) await rm(this.#folder, { recursive: true, force: true });
    } finally {
      endTurn();
    }
  }

  #turn(): Promise<() => void> {
    return new Promise((begin) => {
      this.#last = this.#last.then(() => new Promise((end) => begin(end)));
    });
  }

  async #start(seed: string | undefined): Promise<Pool> {
    const postgres = await startEmbeddedPostgres(this.#folder, { log: this.#log });
    // Being killed is part of its life, so a lost connection is not worth a warning.
    const pool = createPool(postgres.connection, this.#log.child({}, { level: "silent" }));
    this.#running = { postgres, pool };
    if (seed)
      await withDeadline({ ms: SEED_MS, whyLate: (ms) => say("timeout.seed", { ms }) }, () =>
        seedOnce(pool, seed),
      );
    return pool;
  }

  async #end(how: "stop" | "kill"): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    await Promise.allSettled([running?.pool.end(), running?.postgres[how]()]);
  }
}

const children = new WeakMap<Platform, Map<string, Child>>();

function childFor(platform: Platform, name: string): Child {
  const byName = children.get(platform) ?? new Map<string, Child>();
  // Two names may differ only in case, which some file systems do not tell apart.
  const suffix = createHash("sha256").update(name).digest("hex").slice(0, 8);
  const folder = join(platform.config.dataDir, SQL_FOLDER, `${name}-${suffix}`);
  const child = byName.get(name) ?? new Child(folder, platform.log);
  children.set(platform, byName.set(name, child));
  return child;
}

export function embeddedDatabase(platform: Platform, name: string, seed: string | undefined): Database {
  const child = childFor(platform, name);
  child.links += 1;
  return {
    borrow: (signal) => child.borrow(seed, signal),
    close: async () => {
      child.links -= 1;
      if (child.links === 0) await child.stop({ erase: false });
    },
    erase: () => child.stop({ erase: true }),
  };
}
