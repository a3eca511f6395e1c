import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { restoreBackup } from "@/lib/platform/backup/restore-backup";
import { writeBackup } from "@/lib/platform/backup/write-backup";
import { loadConfig } from "@/lib/platform/config";
import { connectDatabase, ownMigrations } from "@/lib/platform/database/open-database";
import { createLogger } from "@/lib/platform/logger";
import { openTestPlatform, testEnvironment } from "@/test/platform";
import { startTestServer } from "@/test/server";
import { expectFilled } from "./expect-filled";
import { ADMIN, fill, SECRET } from "./fill";

// Never change or remove a fixture. To add one, run this file once with NEW_FIXTURE set to the version.
const folder = join(import.meta.dirname, "fixtures");
const { NEW_FIXTURE } = process.env;

test.runIf(NEW_FIXTURE)("a new fixture is written", async () => {
  const server = await startTestServer({ SKILLYARD_SECRET: SECRET, ...ADMIN });
  onTestFinished(server.close);
  const found = await fill(server, "https://shop.example.com");
  writeFileSync(join(folder, `${NEW_FIXTURE}.json`), `${JSON.stringify(found, null, 2)}\n`, { flag: "wx" });
  expect((await writeBackup(server.services, join(folder, `${NEW_FIXTURE}.jsonl.gz`))).rows).toBeGreaterThan(
    20,
  );
});

const versions = readdirSync(folder).flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? []);

test.each(versions)("what %s stored is migrated, and opens whole", async (version) => {
  const { env, cleanUp } = await testEnvironment();
  onTestFinished(cleanUp);
  const config = loadConfig(env);
  const database = await connectDatabase(config, { log: createLogger("silent") });
  const file = join(folder, `${version}.jsonl.gz`);
  await restoreBackup(database.pool, await ownMigrations(config), file, { replace: true }).finally(
    database.close,
  );
  await expectFilled(
    { ...env, SKILLYARD_SECRET: SECRET },
    JSON.parse(readFileSync(join(folder, `${version}.json`), "utf8")),
  );
});

test.skipIf(process.env.TEST_DATABASE_URL)(
  "the embedded database still writes the files that users have",
  async () => {
    const platform = await openTestPlatform();
    onTestFinished(platform.close);
    // Postgres refuses a folder with other numbers. A PGlite that changes them needs an upgrade path first.
    const { rows } = await platform.pool.query(
      "SELECT pg_control_version, catalog_version_no FROM pg_control_system()",
    );
    expect(rows).toEqual([{ pg_control_version: 1905, catalog_version_no: 202610061 }]);
  },
);
