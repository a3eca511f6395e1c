import { loadConfig } from "@/lib/platform/config";
import { openDatabase } from "@/lib/platform/database/open-database";
import { createLogger } from "@/lib/platform/logger";
import { bundleCommand, bundleWorkers } from "@/tooling/build/bundle";
import { generateClient } from "@/tooling/build/generate-client";
import { emptyFolder } from "@/tooling/empty-folder";
import { templateDataFolder } from "@/tooling/scratch-data-folder";
import { COMMAND_NAME } from "./command";
import { createDatabase } from "./create-database";

export default async function setUp(): Promise<() => Promise<void>> {
  await generateClient();
  await bundleWorkers();
  await bundleCommand(COMMAND_NAME);
  await templateDataFolder();
  // A worker is ended without notice, and cannot remove its own database.
  const folder = await emptyFolder();
  process.env.TEST_SHARED_DATABASES = folder.path;
  const packages = await emptyFolder();
  process.env.SKILLYARD_PACKAGE_CACHE = packages.path;
  const dropMigrated = process.env.TEST_DATABASE_URL
    ? await migrateOnce(process.env.TEST_DATABASE_URL)
    : undefined;
  return () => folder.remove().finally(packages.remove).finally(dropMigrated);
}

/** On a Postgres server, the tests copy this database. */
async function migrateOnce(serverUrl: string): Promise<() => Promise<void>> {
  const { url, drop } = await createDatabase(serverUrl);
  await (await openDatabase(loadConfig({ DATABASE_URL: url }), { log: createLogger("error") })).close();
  process.env.TEST_MIGRATED_DATABASE = new URL(url).pathname.slice(1);
  return drop;
}
