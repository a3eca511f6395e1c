import { rename } from "node:fs/promises";
import { join } from "node:path";
import { readBackup } from "@/lib/platform/backup/read-backup";
import { type Restored, restoreAll } from "@/lib/platform/backup/restore-all";
import type { Config } from "@/lib/platform/config";
import { FolderInUse, NoRoom } from "@/lib/platform/database/embedded-postgres";
import { connectDatabase, type Database, ownMigrations } from "@/lib/platform/database/open-database";
import { createLogger } from "@/lib/platform/logger";
import { openVault } from "@/lib/platform/open-platform";
import { hostConfig, requireNoServer } from "./host-config";

/** A failing disk may leave an embedded database that cannot be opened. Its files are kept, under another name. */
async function connectOrSetAside(
  config: Config,
  path: string,
  replace: boolean,
): Promise<{ database: Database; setAside?: string }> {
  const connect = (): Promise<Database> => connectDatabase(config, { log: createLogger("silent") });
  try {
    return { database: await connect() };
  } catch (error) {
    if (!replace || config.databaseUrl || error instanceof FolderInUse || error instanceof NoRoom)
      throw error;
    // Reading it to its end throws if it is not whole, and then nothing has been moved.
    for await (const _batch of (await readBackup(path)).batches);
    const setAside = join(config.dataDir, `database.damaged-${Date.now()}`);
    await rename(join(config.dataDir, "database"), setAside);
    return { database: await connect(), setAside };
  }
}

export async function restoreOnHost(
  path: string,
  replace: boolean,
): Promise<Restored & { set_aside?: string }> {
  const config = hostConfig();
  // A wrong path should be told before a database is made for it.
  await readBackup(path);
  const vault = await openVault(config);
  const { database, setAside } = await connectOrSetAside(config, path, replace);
  try {
    if (config.databaseUrl) await requireNoServer(database.pool);
    const target = { pool: database.pool, vault, config, now: (): Date => new Date() };
    return { ...(await restoreAll(target, await ownMigrations(config), path, replace)), set_aside: setAside };
  } finally {
    await database.close();
  }
}
