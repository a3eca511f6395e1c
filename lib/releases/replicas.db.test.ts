import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expectSoon } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { startTestServer, type TestServer } from "@/test/server";

describe.skipIf(!process.env.TEST_DATABASE_URL)("two replicas on one real Postgres", () => {
  let one: TestServer;
  let other: TestServer;

  beforeAll(async () => {
    const SKILLYARD_SECRET = "shared-by-the-replicas-0123456789abcdef";
    one = await startTestServer({ SKILLYARD_SECRET });
    other = await startTestServer({ SKILLYARD_SECRET, DATABASE_URL: one.config.databaseUrl });
  });
  afterAll(async () => {
    await other?.close();
    await one?.close();
  });

  test("count each input once, and promote once", async () => {
    await one.publish({ name: "shared", result: "{{ input.n }}" });
    const agent = await one.agent("caller");
    const rollout = rolloutOf(one, "shared");
    await rollout.stage({ result: "{{ input.n }}", timeout_ms: 20_000 }, { margin: 0.2, auto: false });
    await other.services.changes.sync();
    const viaOther = (n) =>
      other.client(agent.key)("POST", "/skills/shared/call", { body: { input: { n } } });
    await Promise.all([rollout.traffic(agent, 60), ...Array.from({ length: 60 }, (_, n) => viaOther(n))]);

    const { db } = one.services;
    await expectSoon(() => db.rolloutPair.count()).toBe(120);
    expect(await rollout.read()).toMatchObject({ pairs: 60, ties: 60 });
    await rollout.request("PUT", "/rollout", { auto: true });
    await expectSoon(() => other.services.catalogue.find("shared").stable.version).toBe("1.0.1");
    expect(await db.auditEvent.count({ where: { action: "rollout.promoted" } })).toBe(1);
  });

  test("replay each recorded call of a staged skill once", async () => {
    await one.publish({ name: "quiet", result: "{{ input.n }}" });
    const rollout = rolloutOf(one, "quiet");
    const { db } = one.services;
    await rollout.traffic(await one.agent("seldom"), 60);
    await expectSoon(() => db.callSample.count({ where: { skill: "quiet" } })).toBe(60);
    const { id } = await rollout.stage({ result: "{{ input.n + 0 }}" }, { margin: 0.2 });
    expect(await rollout.until(({ state }) => state === "promoted")).toMatchObject({ pairs: 60, ties: 60 });
    expect(await db.rolloutPair.count({ where: { rolloutId: id } })).toBe(60);
  });
});
