import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { ALERT_TYPES } from "@/lib/alerts/alert-types";
import { announceNews } from "@/lib/alerts/sources/announce-news";
import { tidyAlerts } from "@/lib/alerts/tidy-alerts";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { eventually } from "@/test/eventually";
import { type ScriptedModel, startScriptedModel } from "@/test/scripted-model";
import { startTestServer, type TestServer } from "@/test/server";
import { startUpstream, type Upstream } from "@/test/upstream";
import { budgetDay } from "./budget";

let server: TestServer;
let model: ScriptedModel;
let shop: Upstream;

/** A scripted request costs 0.1. */
const PRICE = { input: 700, output: 3_000 };
const SHARED = { SKILLYARD_SECRET: "shared-by-the-replicas-0123456789abcdef" };
const ASK = { id: "ask", action: "llm", params: { prompt: "Sum it up." } };

const chat = (agent, more = {}) =>
  agent.request("POST", "/chat/completions", {
    body: { model: "any", messages: [{ role: "user", content: "Hello." }], ...more },
  });
const call = (agent, name, headers = {}) =>
  agent.request("POST", `/skills/${name}/call`, { body: { input: {} }, headers });
const budgetOf = async (name) => (await server.admin("GET", `/stats/budgets?agent=${name}`)).body.items[0];
const setBudget = (name, budget_per_day) =>
  server.admin("PATCH", `/agents/${name}`, { body: { budget_per_day } });

function toNextMorning(): void {
  const now = server.services.now();
  server.advanceClock(budgetDay(now).to.getTime() - now.getTime() + HOUR_MS);
}

beforeAll(async () => {
  [server, model, shop] = await Promise.all([startTestServer(SHARED), startScriptedModel(), startUpstream()]);
  toNextMorning();
  await server.connect("model", { ...model.settings, price: PRICE });
  await server.connect("unpriced", { ...model.settings, model: "other" });
  await server.connect("shop", { type: "http", base_url: shop.url });
  await server.publish({ name: "sum_up", steps: [ASK] });
  await server.publish({ name: "plain", result: "No model." });
});

beforeEach(() => {
  model.script();
  model.always("Fine.");
});

afterAll(() => Promise.all([server?.close(), model?.close(), shop?.close()]));

test("chat is refused once the budget is reached, until the next day or a higher budget", async () => {
  const agent = await server.agent("chatty", { budget_per_day: 0.8 });
  // In binary fractions, eight times 0.1 is less than 0.8.
  for (let turn = 0; turn < 8; turn++) expect((await chat(agent)).status).toBe(200);
  for (const stream of [false, true]) {
    const { status, headers, body } = await chat(agent, { stream });
    expect([status, body.error.code, headers.get("x-should-retry")]).toEqual([429, "budget_spent", "false"]);
    expect(Math.round(Number(headers.get("retry-after")) / 3_600)).toBe(23);
  }
  expect(model.requests).toHaveLength(8);
  expect(await budgetOf("chatty")).toMatchObject({ spent: 0.8, state: "reached", warning: null });
  expect((await chat(await server.agent("other", { budget_per_day: 0.1 }))).status).toBe(200);

  await setBudget("chatty", 0.9);
  expect([(await chat(agent)).status, (await chat(agent)).status]).toEqual([200, 429]);
  server.advanceClock(DAY_MS);
  expect((await chat(agent)).status).toBe(200);
});

test.skipIf(!process.env.TEST_DATABASE_URL)("one budget holds on every replica", async () => {
  const here = await server.agent("spread", { budget_per_day: 0.2 });
  const env = { ...SHARED, DATABASE_URL: server.config.databaseUrl };
  const other = await startTestServer(env, server.services.now().getTime() - Date.now());
  try {
    const there = { request: other.client(here.key) };
    const statuses = [];
    for (const agent of [here, there, here, there]) statuses.push((await chat(agent)).status);
    expect(statuses).toEqual([200, 200, 429, 429]);
  } finally {
    await other.close();
  }
});

test("a turn that has begun is finished", async () => {
  const agent = await server.agent("midway", { budget_per_day: 0.05 });
  model.script({ calls: [{ name: "plain" }, { name: "sum_up" }] }, "Half of it is done.");
  expect((await chat(agent)).body.choices[0].message.content).toBe("Half of it is done.");
  expect(model.requests[1].messages.slice(-2).map(({ content }) => content)).toEqual([
    expect.stringContaining("No model."),
    expect.stringContaining("spent its budget"),
  ]);
});

test("a call that needs a model is refused before its first write, and others go on", async () => {
  const write = { id: "pay", action: "http", connection: "shop", params: { method: "POST", path: "/pay" } };
  const nested = { id: "nested", action: "skill", params: { name: "sum_up", input: {} } };
  await server.publish({ name: "pay_and_sum_up", steps: [write, nested] });
  await server.publish({ name: "can_do_without", steps: [{ ...ASK, fallback: "No summary." }] });
  const agent = await server.agent("caller", { budget_per_day: 0.1, confirms_for_itself: true });
  const paid = await call(agent, "sum_up", { "idempotency-key": "first" });

  for (const name of ["sum_up", "pay_and_sum_up"]) {
    const { status, headers, body } = await call(agent, name, { "idempotency-key": name });
    expect([status, body.code, headers.has("retry-after")]).toEqual([429, "agent.budget_spent", true]);
  }
  expect(shop.to("/pay")).toEqual([]);
  expect((await call(agent, "sum_up", { "idempotency-key": "first" })).body.call_id).toBe(paid.body.call_id);
  expect(await agent.call("plain")).toMatchObject({ status: "succeeded" });
  expect(await agent.call("can_do_without")).toMatchObject({ output: "No summary." });
  expect(model.requests).toHaveLength(1);

  await setBudget("caller", null);
  expect((await call(agent, "sum_up", { "idempotency-key": "sum_up" })).body.status).toBe("succeeded");
});

test("among several calls, or once approved, it fails before its first write", async () => {
  const write = { id: "send", action: "http", connection: "shop", params: { method: "POST", path: "/send" } };
  await server.publish({ name: "send_and_sum_up", steps: [write, ASK] });
  const agent = await server.agent("waiting", { budget_per_day: 0.1 });
  const { call_id } = await agent.call("send_and_sum_up");
  await agent.call("sum_up");
  const { body } = await agent.request("POST", `/calls/${call_id}/confirm`, {
    body: { decision: "approve" },
  });
  expect(body.error).toMatchObject({ kind: "limit", code: "agent.budget_spent" });
  expect(shop.to("/send")).toEqual([]);

  const tool_calls = ["sum_up", "plain"].map((name) => ({
    id: name,
    type: "function",
    function: { name, arguments: "{}" },
  }));
  const batch = await agent.request("POST", "/tool-calls", { body: { tool_calls } });
  expect(batch.body.messages.map(({ content }) => content)).toEqual([
    expect.stringContaining("spent its budget"),
    expect.stringContaining("No model."),
  ]);
});

test("code that keeps asking is stopped at the budget", async () => {
  const main = 'export async function run(_, ctx) { for (;;) await ctx.llm({ prompt: "More." }); }';
  await server.publish({
    name: "endless",
    effect: "read",
    capabilities: { connections: ["model"] },
    files: { "main.ts": main },
  });
  const agent = await server.agent("looping", { budget_per_day: 0.3 });
  expect((await agent.call("endless")).error).toMatchObject({ kind: "limit", code: "agent.budget_spent" });
  expect(model.requests).toHaveLength(3);
  expect((await call(agent, "endless")).status).toBe(429);
});

test("an operator's trials neither use the budget nor are stopped by it", async () => {
  const agent = await server.agent("tried", { budget_per_day: 0.1 });
  const { spending, keyring } = server.services;
  const tokens = { input_tokens: 1e6, cached_tokens: 0, output_tokens: 0 };
  const spent = { agent: "tried", user: null, skill: null, connection: "model", model: "scripted", tokens };
  for (const purpose of ["playground", "shadow", "evaluation"]) await spending.record({ ...spent, purpose });
  expect([(await chat(agent)).status, (await chat(agent)).status]).toEqual([200, 429]);
  expect(await spending.whySpent(keyring.agent("tried"), "playground")).toBeUndefined();
});

test("a budget that cannot count a model says so", async () => {
  await server.agent("blind", { budget_per_day: 1, model_connection: "unpriced" });
  expect((await budgetOf("blind")).warning).toContain('Give the connection "unpriced" a price');
  await server.agent("own_model", { budget_per_day: 1, model: "dearer" });
  expect((await budgetOf("own_model")).warning).toContain('"dearer" has no price');

  await server.publish({ name: "unpriced", steps: [{ ...ASK, connection: "unpriced" }] });
  await (await server.agent("half_blind", { budget_per_day: 1 })).call("unpriced");
  expect(await budgetOf("half_blind")).toMatchObject({
    unpriced_requests: 1,
    warning: expect.stringContaining("1 request today"),
  });
});

test("a budget that is no amount is refused", async () => {
  for (const amount of [-1, "5", 1e10])
    expect((await setBudget("chatty", amount)).body.errors).toMatchObject([
      { path: "budget_per_day", code: "agent.bad_budget" },
    ]);
});

test("an alert fires before the budget is reached and when it is, each once a day", async () => {
  toNextMorning();
  const body = { name: "money", type: "webhook", url: `${shop.url}/hook` };
  await server.admin("POST", "/alerts/destinations", { body });
  const agent = await server.agent("watched", { budget_per_day: 0.5 });
  const queued = async () => {
    await announceNews(server.services, [...ALERT_TYPES]);
    const rows = await server.services.db.alertDelivery.findMany({ orderBy: { createdAt: "asc" } });
    return rows.map(({ type, count }) => `${count} ${type}`);
  };
  for (let turn = 0; turn < 3; turn++) await chat(agent);
  expect(await queued()).toEqual([]);
  await chat(agent);
  expect(await queued()).toEqual(["1 budget.near"]);
  await eventually(() => expect(shop.to("/hook")).toHaveLength(1));
  expect(JSON.parse(shop.to("/hook")[0].body).data).toMatchObject({
    title: "watched is near its budget",
    events: [{ agent: "watched", spent: 0.4, budget_per_day: 0.5 }],
  });

  expect((await chat(agent)).status).toBe(200);
  await agent.call("unpriced");
  expect(await queued()).toEqual(["1 budget.near", "1 budget.reached"]);
  server.advanceClock(5 * HOUR_MS);
  await tidyAlerts(server.services);
  expect(await queued()).toHaveLength(2);

  toNextMorning();
  await agent.call("unpriced");
  expect((await queued()).slice(2)).toEqual(["1 budget.unpriced"]);
});
