import { expect, test } from "vitest";
import { serveFixture } from "./restore-fixture";

test("the rollouts that 0.1.0 stored keep their verdicts, counts and settings", async () => {
  const server = await serveFixture("0.1.0-rollouts");
  const { admin } = server;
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

  await admin("PUT", "/skills/relapsed?channel=staging", {
    body: { description: "Reworded.", result: "new" },
  });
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
