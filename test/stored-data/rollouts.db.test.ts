import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "@/lib/cli/start-server";
import { restoreBackup } from "@/lib/platform/backup/restore-backup";
import { loadConfig } from "@/lib/platform/config";
import { connectDatabase, ownMigrations } from "@/lib/platform/database/open-database";
import { createLogger } from "@/lib/platform/logger";
import { testEnvironment } from "@/test/platform";
import { apiAt } from "@/test/replica";
import { ADMIN_TOKEN } from "@/test/server";
import { SECRET } from "./fill";

const FIXTURE = join(import.meta.dirname, "fixtures", "0.1.0-rollouts.jsonl.gz");

test("the rollouts that 0.1.0 stored keep their verdicts, counts and settings", async () => {
  const { env, cleanUp } = await testEnvironment();
  onTestFinished(cleanUp);
  const config = loadConfig({ ...env, SKILLYARD_SECRET: SECRET, SKILLYARD_ADMIN_TOKEN: ADMIN_TOKEN });
  const database = await connectDatabase(config, { log: createLogger("silent") });
  const { header } = await restoreBackup(database.pool, await ownMigrations(config), FIXTURE, {
    replace: true,
  }).finally(database.close);
  const server = await startServer(config, { console: "none", now: () => new Date(header.created_at) });
  onTestFinished(server.close);
  const admin = apiAt(server.url);
  const get = async (path) => (await admin("GET", path)).body;
  const history = async (skill) => (await get(`/rollouts?status=ended&skill=${skill}`)).items;

  const [third, second, first] = await history("history");
  expect([first, second, third]).toMatchObject([
    { version: "1.0.1", state: "superseded", superseded_by: second.id },
    { version: "1.0.2", state: "superseded", superseded_by: third.id },
    { version: "1.0.2", state: "rejected", superseded_by: null },
  ]);
  expect(await get("/skills/canary/rollout")).toMatchObject({
    chosen: { new: { calls: 3 } },
    routing: { ranked: 0 },
  });

  await admin("PUT", "/skills/relapsed?channel=staging", { description: "Reworded.", result: "new" });
  expect(await get("/skills/relapsed/rollout")).toMatchObject({
    auto: false,
    concerns: expect.arrayContaining([expect.objectContaining({ key: "review: rollback" })]),
  });
  expect(await server.services.db.rolloutPair.count({ where: { phase: "watch" } })).toBe(0);

  expect((await history("shelved")).map(({ state }) => state)).toEqual(["superseded", "promoted"]);
  expect((await get("/skills/shelved")).channels).toEqual({ stable: "1.0.1", staging: null, draft: "1.0.2" });
  expect((await get("/skills/granted/access-changes?version=1.0.0")).earlier.allowed_agents).toEqual([
    "support",
  ]);
});
