import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { rolloutOf } from "@/test/rollouts";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { startUpstream, type Upstream } from "@/test/upstream";

let server: TestServer;
let upstream: Upstream;
let shop: TestAgent;
let secondDay: string;

const ORDER = {
  name: "get_order",
  description: "Look up an order.",
  input_schema: { id: { type: "integer", required: true }, note: { type: "string" } },
  steps: [
    {
      id: "check",
      action: "assert",
      params: { that: "{{ input.id > 0 }}", message: "No order {{ input.id }}." },
    },
    {
      id: "fetch",
      action: "http",
      connection: "shop",
      depends_on: ["check"],
      params: { path: "/{{ input.id }}" },
    },
  ],
  result: "found",
};

const get = async (path, query = {}) =>
  (await server.admin("GET", `${path}?${new URLSearchParams(query)}`)).body;
const activity = (query = {}) => get("/skills/get_order/activity", query);
const groupBy = (items, keyOf) =>
  new Map<string, typeof items>(
    items.map(keyOf).map((key) => [key, items.filter((item) => keyOf(item) === key)]),
  );
const count = (items, holds) => items.filter(holds).length;

beforeAll(async () => {
  upstream = await startUpstream(async ({ url }, response) => {
    await sleep(15);
    if (url.length < 5) return {};
    response.writeHead(503).end();
  });
  server = await startTestServer();
  await server.connect("shop", { type: "http", base_url: upstream.url });
  shop = await server.agent("shop");
  const [desk, idle] = [await server.agent("desk"), await server.agent("idle")];
  await server.publish(ORDER);
  await server.publish({ name: "track_order", description: "Track an order.", result: 1 });
  await server.publish({ name: "outer", steps: [{ id: 1, action: "skill", params: { name: "get_order" } }] });

  let turn = 0;
  const converse = async (agent, skill, input = {}) => {
    const talk = agent.with({ "x-conversation-id": `talk ${turn++}` });
    await talk.request("POST", "/search", { body: { query: "order" } });
    await talk.call(skill, input);
  };
  for (const id of [1, "2", "3", 5001, -4, "soon"]) await converse(shop, "get_order", { id });
  await converse(desk, "track_order");
  server.advanceClock(DAY_MS);
  secondDay = new Date(Math.floor(server.services.now().getTime() / HOUR_MS) * HOUR_MS).toISOString();
  for (const input of [{ id: 7 }, { id: 5002 }, { id: -8 }, { id: -9 }, {}, {}])
    await converse(desk, "get_order", input);
  await converse(shop, "get_order", { id: "10" });
  await converse(idle, "track_order");
  await idle.request("GET", "/tools");
  await shop.call("get_order", { id: "never" }, { dry_run: true });
  // Stopping stores every choice that still waits.
  await server.restart();
});
afterAll(async () => {
  await server?.close();
  await upstream?.close();
});

async function rawCalls({ agent, from }) {
  const rows = await server.services.db.call.findMany({
    where: { skill: "get_order", origin: "live", agent, startedAt: { gte: from } },
  });
  return rows.map((row) => ({ ...row, ...JSON.parse(row.detail) }));
}

const VIEWS = {
  "every call": () => ({}),
  "one agent": () => ({ agent: "desk" }),
  "one day": () => ({ from: secondDay }),
  "one agent on one day": () => ({ agent: "shop", from: secondDay }),
};

test.each(Object.entries(VIEWS))("the figures of %s agree with the log", async (_name, view) => {
  const query: { agent?: string; from?: string } = view();
  const [shown, calls] = [await activity(query), await rawCalls(query)];
  const searches = (
    await server.services.db.search.findMany({ where: { agent: query.agent, at: { gte: query.from } } })
  ).filter(({ offered }) => offered.includes("get_order"));
  const failed = calls.filter(({ status }) => status === "failed");
  const won = ({ chosen }) => chosen.includes("get_order");
  expect(calls).not.toHaveLength(0);
  expect(shown.calls.total).toMatchObject({ calls: calls.length, failures: failed.length });

  const agents = new Set([...calls, ...searches].map(({ agent }) => agent));
  expect(new Set(shown.callers.map(({ agent }) => agent))).toEqual(agents);
  for (const caller of shown.callers) {
    const own = ({ agent }) => agent === caller.agent;
    expect(caller).toMatchObject({
      calls: count(calls, own),
      failures: count(failed, own),
      offered: count(searches, own),
      chosen: count(searches.filter(own), won),
    });
  }
  const lost = count(searches, ({ chosen }) => chosen.includes("track_order"));
  expect(shown.offers).toMatchObject({
    offered: searches.length,
    chosen: count(searches, won),
    chosen_instead: lost ? [{ name: "track_order", times: lost }] : [],
  });

  const stepOf = ({ trace }) => trace.steps.find(({ status }) => status === "failed")?.id ?? null;
  const causes = groupBy(failed, (call) => `${call.errorKind} ${stepOf(call)}`);
  expect(shown.errors).toHaveLength(causes.size);
  for (const cause of shown.errors) {
    const behind = causes.get(`${cause.kind} ${cause.step}`).map(({ id }) => id);
    expect(cause.calls).toBe(behind.length);
    expect(behind).toContain(cause.sample_call_id);
  }

  const faults = groupBy(
    calls.flatMap(({ id, trace }) => [
      ...(trace.error?.fields ?? []).map(({ path }) => ({ id, fault: `${path} refused` })),
      ...trace.repairs.map(({ path }) => ({ id, fault: `${path} repaired` })),
    ]),
    ({ fault }) => fault,
  );
  const listed = groupBy(shown.wrong_arguments, ({ path, outcome }) => `${path} ${outcome}`);
  expect(new Set(listed.keys())).toEqual(new Set(faults.keys()));
  for (const [fault, rows] of listed) {
    const behind = faults.get(fault).map(({ id }) => id);
    expect(rows.reduce((sum, row) => sum + row.calls, 0)).toBe(behind.length);
    for (const row of rows) expect(behind).toContain(row.sample_call_id);
  }

  const spans = calls.flatMap(({ trace }) => trace.steps).filter(({ status }) => status !== "skipped");
  expect(shown.steps.map(({ step }) => step).sort()).toEqual(["check", "fetch"]);
  expect(shown.steps[0].p95_ms).toBeGreaterThanOrEqual(shown.steps[1].p95_ms);
  for (const { step, runs, endings, p95_ms } of shown.steps) {
    const own = spans.filter(({ id }) => id === step);
    expect(runs).toBe(own.length);
    expect(endings.refused + endings.failed).toBe(count(own, ({ status }) => status === "failed"));
    const slowest = Math.max(...own.map(({ duration_ms }) => duration_ms));
    expect(Math.abs(p95_ms - slowest)).toBeLessThanOrEqual(0.05 * slowest + 0.1);
  }
});

test("like failures and like mistakes are grouped, the most frequent first", async () => {
  const shown = await activity();
  expect(shown.errors.map(({ kind, step, calls }) => [kind, step, calls])).toEqual([
    ["business", "check", 3],
    ["invalid_arguments", null, 3],
    ["upstream", "fetch", 2],
  ]);
  expect(shown.wrong_arguments.map(({ outcome, calls }) => [outcome, calls])).toEqual([
    ["repaired", 3],
    ["refused", 2],
    ["refused", 1],
  ]);
  expect(shown.callers.at(-1)).toMatchObject({ agent: "idle", calls: 0, offered: 1, listed: 1 });
  expect(shown.reached_through).toEqual(["outer"]);
});

test("each count of offers leads to as many searches", async () => {
  const { offers } = await activity({ from: secondDay });
  const found = async (query) =>
    (await get("/searches", { offered: "GET_ORDER", from: secondDay, ...query })).items;
  expect(offers).toEqual({
    offered: 8,
    chosen: 2,
    listed: 1,
    chosen_instead: [{ name: "track_order", times: 1 }],
  });
  expect(await found({})).toHaveLength(8);
  expect(await found({ chosen: "get_order" })).toHaveLength(2);
  expect(await found({ chosen: "track_order", not_chosen: "get_order" })).toHaveLength(1);
  expect((await get("/searches", { offered: "get_order", to: secondDay })).items).toHaveLength(7);
});

test("publishes, promotions and rollbacks are told apart, and drafts are no release", async () => {
  const rollout = rolloutOf(server, "get_order");
  const first = await rollout.stable();
  server.advanceClock(HOUR_MS);
  const { version } = await rollout.stage({ ...ORDER, description: "Look up one order." }, { auto: false });
  await rollout.request("POST", "/rollout/decision", { decision: "promote" });
  server.advanceClock(HOUR_MS);
  await rollout.request("POST", "/publish", { version: first });
  await rollout.request("PUT", "?channel=draft", { ...ORDER, description: "Only a draft." });

  expect((await activity({ agent: "desk" })).releases).toMatchObject([
    { kind: "rolled_back", version: first, replaced: version },
    { kind: "promoted", version, replaced: first },
    { kind: "published", version: first, replaced: null },
  ]);
  expect((await activity({ from: secondDay })).releases).toHaveLength(2);
});

test("bad requests are refused by name, and an unknown agent has no figures", async () => {
  const refusal = async (path) => {
    const { status, body } = await server.admin("GET", path);
    return [status, body.errors?.[0].path];
  };
  expect(await refusal("/skills/nobody/activity")).toEqual([404, undefined]);
  for (const query of ["range=ever", "from=2020-01-01T10:30:00Z", "time_zone=Mars", "agent=*"])
    expect(await refusal(`/skills/get_order/activity?${query}`)).toEqual([422, query.split("=")[0]]);
  expect((await shop.request("GET", "/skills/get_order/activity")).status).toBe(403);
  expect(await activity({ agent: "nobody" })).toMatchObject({
    calls: { total: { calls: 0 } },
    callers: [],
    errors: [],
    offers: { offered: 0 },
  });
});

test("the library's health agrees with the log and with the statistics", async () => {
  const health = async () =>
    Object.fromEntries((await get("/stats/library")).items.map((item) => [item.name, item]));
  const calls = await rawCalls({});
  const failures = count(calls, ({ status }) => status === "failed");
  expect(await health()).toMatchObject({
    get_order: { calls: calls.length, failures, failure_rate: failures / calls.length, zombie: false },
    outer: { calls: 0, failure_rate: 0, zombie: false },
  });
  server.advanceClock(8 * DAY_MS);
  await shop.call("track_order");
  const later = await health();
  expect(later).toMatchObject({
    get_order: { calls: 0 },
    track_order: { calls: 1 },
    outer: { zombie: true },
  });
  for (const { name, zombie } of (await get("/stats/skills")).items) expect(later[name].zombie).toBe(zombie);
});
