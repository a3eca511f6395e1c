import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { writeCalls } from "@/lib/calls/write-calls";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { recordAt } from "@/test/call-records";
import { startTestServer, type TestServer } from "@/test/server";

let server: TestServer;
let agent: Awaited<ReturnType<TestServer["agent"]>>;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const get = async (path, query = {}) =>
  (await server.admin("GET", `${path}?${new URLSearchParams(query)}`)).body;
const statsOf = async (name, query) =>
  (await get("/stats/skills", query)).items.find((item) => item.name === name);

test("the first steps follow real state, and end with an agent's live call", async () => {
  const steps = async () => (await get("/stats/overview")).first_steps;
  expect(await steps()).toEqual({ published_skill: null, has_tried: false, agent: null, has_grant: false });
  const greet = { name: "greet", input_schema: { who: { type: "string", required: true } }, result: "hello" };
  await server.publish({ ...greet, allowed_agents: [] });
  agent = await server.agent("support");
  expect(await steps()).toMatchObject({ published_skill: "greet", agent: "support", has_grant: false });
  await server.publish(greet);
  await agent.call("greet", { who: "a" }, { dry_run: true });
  expect(await steps()).toMatchObject({ has_grant: true });
  await agent.call("greet", { who: "a" });
  expect(await steps()).toBeNull();
});

test("every failed call counts, while dry runs and refused requests do not", async () => {
  await agent.call("greet", {});
  await agent.call("no_such_skill");
  await server.publish({ name: "idle", result: "x" });
  expect(await statsOf("greet")).toMatchObject({ calls: 2, failures: 1, failure_rate: 0.5, zombie: false });
  expect(await statsOf("idle")).toEqual({
    name: "idle",
    calls: 0,
    failures: 0,
    failures_by_kind: {},
    failure_rate: 0,
    p50_ms: null,
    p95_ms: null,
    last_called_at: null,
    zombie: false,
  });
});

test("any range gives exact counts, and percentiles within 5%", async () => {
  await server.publish({ name: "lookup", result: "x" });
  const start = Date.parse("2020-01-01T00:00:00Z");
  const drawn = fc.record({
    at: fc.integer({ min: 0, max: 5 * HOUR_MS }),
    scale: fc.integer({ min: 0, max: 10_000 }),
    errorKind: fc.constantFrom(null, null, "upstream", "timeout"),
    origin: fc.constantFrom("live", "live", "live", "console"),
  });
  const records = fc
    .sample(drawn, { seed: 7, numRuns: 800, unbiased: true })
    .map(({ at, scale, ...fields }) =>
      recordAt(start + at, { ...fields, durationMs: Math.exp(scale / 1000) }),
    );
  await writeCalls(server.services.pool, [
    ...records,
    recordAt(start + 1, { status: "running", endedAt: null }),
  ]);

  const live = records.filter(({ origin }) => origin === "live");
  const times = live.map(({ startedAt }) => startedAt.getTime()).sort((a, b) => a - b);
  const ranges = [
    [start, start + 5 * HOUR_MS + 1],
    [start + HOUR_MS, start + 3 * HOUR_MS],
    [start + 1, start + 0.5 * HOUR_MS],
    [start + 0.5 * HOUR_MS, start + 1.5 * HOUR_MS],
    [times[40], times[500]],
    [times[40] + 1, times[500] + 1],
  ];
  for (const [from, to] of ranges) {
    const inside = live.filter(({ startedAt }) => startedAt.getTime() >= from && startedAt.getTime() < to);
    const sorted = inside.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
    const stats = await statsOf("lookup", {
      from: new Date(from).toISOString(),
      to: new Date(to).toISOString(),
    });
    expect(stats).toMatchObject({
      calls: inside.length,
      failures: inside.filter(({ errorKind }) => errorKind).length,
    });
    for (const [found, fraction] of [
      [stats.p50_ms, 0.5],
      [stats.p95_ms, 0.95],
    ]) {
      expect(Math.abs(found / sorted[Math.ceil(fraction * sorted.length) - 1] - 1)).toBeLessThan(0.05);
    }
  }
  expect((await statsOf("lookup", { from: new Date(times[100]).toISOString() })).calls).toBe(
    live.length - 100,
  );
  expect((await statsOf("lookup")).last_called_at).toBe(new Date(times.at(-1)).toISOString());
});

test("pages cover every skill once", async () => {
  const first = await get("/stats/skills", { limit: 2 });
  const second = await get("/stats/skills", { limit: 2, cursor: first.next_cursor });
  expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(["greet", "idle", "lookup"]);
  expect(second.next_cursor).toBeNull();
});

test("each of the overview's counts is the length of the list behind it", async () => {
  const earlier = [1, 2, 30, 200, 2_000].map((hours) =>
    recordAt(Date.now() - hours * HOUR_MS, { errorKind: hours > 1 ? "timeout" : null }),
  );
  await writeCalls(server.services.pool, earlier);
  const overview = await get("/stats/overview", { range: "30d", time_zone: "Asia/Kolkata" });
  expect(overview.total).toMatchObject({ calls: 6, failures: 4 });
  expect(overview.busiest.map(({ name, calls }) => [name, calls])).toEqual([
    ["lookup", 4],
    ["greet", 2],
  ]);
  expect(overview.most_failing[0]).toEqual({ name: "lookup", calls: 4, failures: 3 });
  for (const { from, to, calls } of overview.series) {
    expect((await get("/calls", { from, to, origin: "live", status: "ended" })).items).toHaveLength(calls);
  }
  expect((await get("/stats/overview")).total.calls).toBe(4);
  expect(await get("/stats/overview", { time_zone: "Mars" })).toMatchObject({
    errors: [{ path: "time_zone" }],
  });
});

test("a published skill that nothing calls for a week is a zombie", async () => {
  const zombies = async () =>
    (await get("/stats/skills")).items.filter(({ zombie }) => zombie).map(({ name }) => name);
  await server.publish({ name: "outer", steps: [{ id: "a", action: "skill", params: { name: "lookup" } }] });
  await server.admin("PUT", "/skills/only_draft", { body: { description: "Not published." } });
  expect(await zombies()).toEqual([]);
  server.advanceClock(8 * DAY_MS);
  await server.publish({ name: "young", result: "x" });
  await server.publish({ name: "idle", result: "a new version does not make it young" });
  await agent.call("greet", { who: "a" });
  expect(await zombies()).toEqual(["idle", "outer"]);
  await server.admin("PUT", "/settings/stats", { body: { zombie_days: 9 } });
  expect(await zombies()).toEqual([]);
});
