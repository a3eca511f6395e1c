import { PrismaPg } from "@prisma/adapter-pg";
import { Background } from "./background";
import { ChangeFeed } from "./change-feed";
import type { Config } from "./config";
import { prepareDataFolder, storedPreviousSecret, storedSecret } from "./data-folder";
import { PrismaClient } from "./database/generated/client";
import { openDatabase } from "./database/open-database";
import { periodicQueue } from "./jobs";
import { Load } from "./load";
import { createLogger } from "./logger";
import type { Platform } from "./platform";
import type { StartupError } from "./startup-error";
import { Vault } from "./vault";

export type OpenPlatform = Platform & { close(): Promise<void> };

export type PlatformOptions = {
  now?: () => Date;
  openDatabase?: typeof openDatabase;
  logTo?: NodeJS.WriteStream;
  /** The embedded database died and could not be started again. */
  onDatabaseLost?: (error: StartupError) => void;
};

export async function openVault({ databaseUrl, dataDir, secret, previousSecret }: Config): Promise<Vault> {
  // A replica that is given a database and a secret writes nothing to disk.
  if (!databaseUrl || !secret) await prepareDataFolder(dataDir);
  if (secret) return new Vault(secret, previousSecret);
  return new Vault(await storedSecret(dataDir), previousSecret ?? (await storedPreviousSecret(dataDir)));
}

export async function openPlatform(config: Config, options: PlatformOptions = {}): Promise<OpenPlatform> {
  const log = createLogger(config.logLevel, options.logTo);
  const vault = await openVault(config);
  const database = await (options.openDatabase ?? openDatabase)(config, {
    log,
    onLost: options.onDatabaseLost,
  });
  const db = new PrismaClient({
    adapter: new PrismaPg(database.pool),
    // Transactions queue for the embedded database's one connection, and Prisma's default wait is 2 seconds.
    transactionOptions: { maxWait: 30_000, timeout: 30_000 },
  });
  const changes = new ChangeFeed(db, log);
  const periodicJobs = periodicQueue({ pool: database.pool, log });

  async function shutDown(): Promise<void> {
    await changes.stop();
    await periodicJobs.stop();
    await db.$disconnect();
    await database.close();
  }

  let closing: Promise<void> | undefined;
  return {
    config,
    db,
    pool: database.pool,
    vault,
    log,
    changes,
    load: new Load(config.maxRequests),
    background: new Background(log),
    periodicJobs,
    isDatabaseAway: database.isAway,
    isDiskFull: database.isDiskFull,
    now: options.now ?? ((): Date => new Date()),
    close: () => (closing ??= shutDown()),
  };
}
