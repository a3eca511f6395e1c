import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { loadConfig } from "@/lib/platform/config";
import { type OpenPlatform, openPlatform, type PlatformOptions } from "@/lib/platform/open-platform";
import { emptyFolder } from "@/tooling/empty-folder";
import { scratchDataFolder } from "@/tooling/scratch-data-folder";
import { isShortLived } from "./short-lived-options";

/** Clearing the usual 128 MB slows an embedded database's start, and a test's data need not outlast a power cut. */
const QUICK = "shared_buffers = 16MB\nfsync = off";

export type TestEnvironment = { env: Record<string, string>; cleanUp(): Promise<void> };

/**
 * Variables for a Skillyard with its own empty database, data folder and skills folder. The database is
 * embedded, or a new one on the server that `postgresUrl` names.
 */
export async function testEnvironment(
  postgresUrl: string = process.env.TEST_DATABASE_URL ?? "",
): Promise<TestEnvironment> {
  const folder = postgresUrl ? await emptyFolder() : await scratchDataFolder(isShortLived() ? QUICK : "");
  const database = postgresUrl ? await createDatabase(postgresUrl) : undefined;
  const skillsDir = join(folder.path, "skills");
  await mkdir(skillsDir);
  return {
    env: {
      PORT: "0",
      HOST: "127.0.0.1",
      DATABASE_URL: database?.url ?? "",
      SKILLYARD_DATA_DIR: folder.path,
      SKILLYARD_SKILLS_DIR: skillsDir,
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
  const { env, cleanUp } = await testEnvironment();
  const platform = await openPlatform(loadConfig({ ...env, ...options.env }), options);
  return { ...platform, close: () => platform.close().finally(cleanUp) };
}

async function createDatabase(serverUrl: string): Promise<{ url: string; drop(): Promise<void> }> {
  async function run(sql: string): Promise<void> {
    const client = new pg.Client(serverUrl);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  }

  const name = `skillyard_test_${randomUUID().replaceAll("-", "")}`;
  await run(`CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => run(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`) };
}
