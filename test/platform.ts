import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { loadConfig } from "@/lib/platform/config";
import { type OpenPlatform, openPlatform, type PlatformOptions } from "@/lib/platform/open-platform";
import { emptyFolder, type ScratchFolder } from "@/tooling/empty-folder";
import { scratchDataFolder } from "@/tooling/scratch-data-folder";
import { trackBackground } from "./background";
import { createDatabase, type TestDatabase } from "./create-database";
import { borrowDatabase, QUICK, sharesDatabases } from "./shared-database";
import { isShortLived } from "./short-lived-options";

export type TestEnvironment = { env: Record<string, string>; cleanUp(): Promise<void> };

/**
 * Variables for a Skillyard with its own empty database, data folder and skills folder. The database is
 * embedded, or a new one on the server that `postgresUrl` names.
 */
export async function testEnvironment(
  postgresUrl: string = process.env.TEST_DATABASE_URL ?? "",
): Promise<TestEnvironment> {
  if (postgresUrl) return environmentIn(await emptyFolder(), await createDatabase(postgresUrl));
  return environmentIn(await scratchDataFolder(isShortLived() ? QUICK : ""));
}

/** The same for a Skillyard in this process, which can borrow the worker's database unless `given` names another. */
export async function environmentInProcess(
  given: Record<string, string> = {},
): Promise<TestEnvironment & Pick<PlatformOptions, "openDatabase">> {
  if (given.DATABASE_URL || given.SKILLYARD_DATA_DIR) return environmentIn(await emptyFolder());
  const { TEST_DATABASE_URL, TEST_MIGRATED_DATABASE } = process.env;
  if (TEST_DATABASE_URL)
    return environmentIn(
      await emptyFolder(),
      await createDatabase(TEST_DATABASE_URL, TEST_MIGRATED_DATABASE),
    );
  if (!sharesDatabases()) return testEnvironment();
  const { open, giveBack } = await borrowDatabase();
  return { ...(await environmentIn(await emptyFolder(), { url: "", drop: giveBack })), openDatabase: open };
}

async function environmentIn(folder: ScratchFolder, database?: TestDatabase): Promise<TestEnvironment> {
  const skillsDir = join(folder.path, "skills");
  await mkdir(skillsDir);
  return {
    env: {
      PORT: "0",
      HOST: "127.0.0.1",
      DATABASE_URL: database?.url ?? "",
      SKILLYARD_DATA_DIR: folder.path,
      SKILLYARD_SKILLS_DIR: skillsDir,
      SKILLYARD_PACKAGE_CACHE: join(folder.path, "packages"),
      SKILLYARD_LOG_LEVEL: "silent",
      SKILLYARD_EMBEDDING_MODEL: "none",
    },
    async cleanUp(): Promise<void> {
      await database?.drop();
      await folder.remove();
    },
  };
}

/** A platform on a fresh `testEnvironment()`. Closing it removes its data. */
export async function openTestPlatform(
  options: PlatformOptions & { env?: Record<string, string> } = {},
): Promise<OpenPlatform> {
  const { env, cleanUp, openDatabase } = await environmentInProcess(options.env);
  const platform = await openPlatform(loadConfig({ ...env, ...options.env }), { openDatabase, ...options });
  const untrack = trackBackground(() => platform);
  return { ...platform, close: () => platform.close().finally(untrack).finally(cleanUp) };
}
