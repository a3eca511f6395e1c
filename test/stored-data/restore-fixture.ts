import { join } from "node:path";
import { onTestFinished } from "vitest";
import { restoreBackup } from "@/lib/platform/backup/restore-backup";
import { loadConfig } from "@/lib/platform/config";
import { connectDatabase, ownMigrations } from "@/lib/platform/database/open-database";
import { createLogger } from "@/lib/platform/logger";
import { testEnvironment } from "@/test/platform";
import { startTestServer } from "@/test/server";
import { SECRET } from "./fill";

export const FIXTURES = join(import.meta.dirname, "fixtures");

/** A fresh environment that holds a release's backup, and when that was taken. */
export async function restoreFixture(name) {
  const { env, cleanUp } = await testEnvironment();
  onTestFinished(cleanUp);
  const config = loadConfig(env);
  const database = await connectDatabase(config, { log: createLogger("silent") });
  const file = join(FIXTURES, `${name}.jsonl.gz`);
  const { header } = await restoreBackup(database.pool, await ownMigrations(config), file, {
    replace: true,
  }).finally(database.close);
  return { env: { ...env, SKILLYARD_SECRET: SECRET }, takenAt: Date.parse(header.created_at) };
}

/** A server on that backup, whose clock goes on from when it was taken. */
export async function serveFixture(name) {
  const { env, takenAt } = await restoreFixture(name);
  const server = await startTestServer(env, takenAt - Date.now());
  onTestFinished(server.close);
  return server;
}
