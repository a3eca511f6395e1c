import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeBackup } from "@/lib/platform/backup/write-backup";
import { openTestPlatform } from "@/test/platform";
import { startTestServer } from "@/test/server";
import { expectFilled } from "./expect-filled";
import { ADMIN, fill, SECRET } from "./fill";
import { FIXTURES, restoreFixture } from "./restore-fixture";

// Never change or remove a fixture. To add one, run this file once with NEW_FIXTURE set to the version.
const { NEW_FIXTURE } = process.env;

test.runIf(NEW_FIXTURE)("a new fixture is written", async () => {
  const server = await startTestServer({ SKILLYARD_SECRET: SECRET, ...ADMIN });
  onTestFinished(server.close);
  const found = await fill(server, "https://shop.example.com");
  writeFileSync(join(FIXTURES, `${NEW_FIXTURE}.json`), `${JSON.stringify(found, null, 2)}\n`, { flag: "wx" });
  expect(
    (await writeBackup(server.services, join(FIXTURES, `${NEW_FIXTURE}.jsonl.gz`))).rows,
  ).toBeGreaterThan(20);
});

const versions = readdirSync(FIXTURES).flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? []);

test.each(versions)("what %s stored is migrated, and opens whole", async (version) => {
  const { env } = await restoreFixture(version);
  await expectFilled(env, JSON.parse(readFileSync(join(FIXTURES, `${version}.json`), "utf8")));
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
