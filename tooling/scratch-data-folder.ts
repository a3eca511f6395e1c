import { createHash } from "node:crypto";
import { cpSync, existsSync } from "node:fs";
import { appendFile, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { loadConfig } from "@/lib/platform/config";
import { readMigrations } from "@/lib/platform/database/migrate";
import { openDatabase } from "@/lib/platform/database/open-database";
import { periodicQueue } from "@/lib/platform/jobs";
import { createLogger } from "@/lib/platform/logger";
import { root } from "./build/locations";
import { emptyFolder, type ScratchFolder } from "./empty-folder";

/** Postgres's two template databases. They are half of its files, and nothing here makes a database from them. */
const UNUSED = /[\\/]base[\\/][14]$/;

/**
 * A data folder whose embedded database is migrated and empty. Copying one is far quicker than making one.
 * `settings` are lines for its postgresql.conf.
 */
export async function scratchDataFolder(settings = "", parent?: string): Promise<ScratchFolder> {
  const files = join("database", "pgdata");
  const folder = await emptyFolder(parent);
  const copy = join(folder.path, files);
  cpSync(join(await templateDataFolder(), files), copy, {
    recursive: true,
    filter: (path) => !UNUSED.test(path),
  });
  await appendFile(join(copy, "postgresql.conf"), `${settings}\n`);
  return folder;
}

export async function templateDataFolder(): Promise<string> {
  const cache = join(root, "node_modules", ".cache", "skillyard");
  const template = join(cache, await templateKey());
  if (existsSync(template)) return template;

  await mkdir(cache, { recursive: true });
  const draft = await mkdtemp(join(cache, "draft-"));
  try {
    const config = loadConfig({ SKILLYARD_DATA_DIR: draft });
    const log = createLogger("error");
    const { pool, close } = await openDatabase(config, { log });
    // The job queue makes its tables at its first use, which would slow the start of every copy.
    const jobs = periodicQueue({ pool, log });
    await jobs.keepUp().finally(() => jobs.stop().then(close));
    await rename(draft, template);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    // Another test run may have finished the same template first.
    if (!existsSync(template)) throw error;
  }
  return template;
}

async function templateKey(): Promise<string> {
  return createHash("sha256")
    .update(JSON.stringify(await readMigrations(join(root, "prisma", "migrations"))))
    .update(await readFile(join(root, "node_modules/@electric-sql/pglite/package.json")))
    .update(await readFile(join(root, "node_modules/pg-boss/package.json")))
    .digest("hex")
    .slice(0, 16);
}
