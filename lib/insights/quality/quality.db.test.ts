import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Lease } from "@/lib/platform/lease";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { expectSoon } from "@/test/eventually";
import { startTestServer } from "@/test/server";
import { startUpstream } from "@/test/upstream";
import { scoreNextSkill } from "./score-next-skill";

// The tests take the rounds themselves, so that they can count them. The browser's spec sees the real loop.
vi.mock("./start-scoring", () => ({ startScoring: () => async () => {} }));

let stock = "plenty";
const seen = new Set<string>();
const upstream = await startUpstream(({ url }, response) => {
  const fails = url.includes("down") || (url.includes("flaky") && seen.size < seen.add(url).size);
  return fails ? void response.writeHead(503).end() : { stock };
});
const server = await startTestServer();
afterAll(() => Promise.all([server.close(), upstream.close()]));
const { services } = server;
const { db } = services;
const agent = await server.agent("support");
await server.connect("shop", { type: "http", base_url: upstream.url });

const qualityOf = async (name) => (await server.admin("GET", `/skills/${name}/quality`)).body.quality;
const list = async (query = "") => (await server.admin("GET", `/quality?${query}`)).body;
const rowOf = async (name) => (await list(`q=${name}`)).items[0];
const get = (id, path, more = {}) => ({ id, action: "http", connection: "shop", params: { path }, ...more });
const tokenFor = async (role) =>
  server.client((await server.admin("POST", "/tokens", { body: { name: role, role } })).body.token);

const scoring = new Lease(services, "scoring");

async function scoreNext() {
  await scoring.take();
  return scoreNextSkill(services, scoring);
}

async function scoreAllDue() {
  while (await scoreNext());
}

describe("trigger robustness", () => {
  const first = async (query, by = agent) =>
    (await by.request("POST", "/search", { body: { query } })).body.results[0]?.name;

  test("a memorised example that has nothing to do with the skill earns nothing", async () => {
    const examples = ["Juggle purple zebras", "Whisk fuzzy quinces", "Polish brass trombones"];
    await server.publish({
      name: "memoriser",
      description: "Pays an invoice.",
      trigger: { examples: [...examples, "please JUGGLE the purple zebra!"], patterns: examples },
    });
    for (const example of examples) expect(await first(example)).toBe("memoriser");
    expect((await qualityOf("memoriser")).trigger).toMatchObject({
      score: 0,
      worked: "100 × 0 ÷ 3 = 0",
      evidence: { phrasings: examples.map((text) => ({ text, place: null, first: null })) },
    });
  });

  test("lists what wins instead, and holds a real request out of its own lesson", async () => {
    await server.publish({
      name: "track_parcel",
      description: "Track a parcel with the courier.",
      result: "ok",
    });
    await server.publish({
      name: "refund_order",
      description: "Refund an order.",
      result: "ok",
      trigger: { examples: ["Refund an order", "I want a refund", "The courier lost my parcel"] },
    });
    expect((await qualityOf("refund_order")).trigger).toMatchObject({
      state: "not_enough_data",
      note: expect.stringContaining("this skill has 2"),
      evidence: { quoted: 1 },
    });

    const user = agent.with({ "x-conversation-id": "c1" });
    await first("Gimme back dough", user);
    await user.call("refund_order");
    await expectSoon(() => services.search.indexer.index.lessons.has("refund_order")).toBe(true);
    expect(await first("Gimme back dough")).toBe("refund_order");

    expect((await qualityOf("refund_order")).trigger).toMatchObject({
      score: 33,
      fix: {
        text: expect.stringContaining("track_parcel takes 1"),
        href: "/skills/refund_order?tab=triggers",
      },
      evidence: {
        phrasings: [
          { text: "The courier lost my parcel", agent: null, first: "track_parcel" },
          { text: "Gimme back dough", agent: "support", first: null },
          { text: "I want a refund", place: 1 },
        ],
      },
    });
    expect(JSON.stringify(await db.qualityScore.findMany())).not.toContain("dough");
  });
});

describe("execution correctness", () => {
  const restock = {
    name: "restock",
    approval: "none",
    steps: [
      get("look", "/stock", { optional: true }),
      { ...get("order", "/orders"), params: { method: "POST", path: "/orders" }, depends_on: ["look"] },
    ],
    result: "{{ steps.look.body.stock }}",
    tests: [
      {
        name: "stood in",
        responses: { look: { status: 200, body: { stock: "none" } } },
        expect: { output: "none" },
      },
      { name: "real", expect: { output: "plenty" } },
    ],
  };
  const outcomes = ({ correctness }) => correctness.evidence.tests.map(({ outcome }) => outcome);
  const retest = async (as = server.admin) => as("POST", "/skills/restock/quality/tests");

  test("unattended tests send nothing, an operator's only read, and neither is logged", async () => {
    await server.publish(restock);
    upstream.received.length = 0;
    const calls = await db.call.count();
    await scoreAllDue();
    const quality = await qualityOf("restock");
    expect(outcomes(quality)).toEqual(["passed", "not_run"]);
    expect(quality.correctness.worked).toBe("100 × 1 ÷ 1 = 100");
    expect(upstream.received).toEqual([]);

    stock = "a secret level";
    const { body } = await retest();
    expect(outcomes(body.quality)).toEqual(["passed", "failed"]);
    expect(body.quality.correctness).toMatchObject({ score: 50, fix: { href: "/skills/restock?tab=tests" } });
    expect(upstream.received.map(({ method, url }) => `${method} ${url}`)).toEqual(["GET /stock"]);
    expect(JSON.stringify(await db.testRun.findMany())).not.toContain(stock);
    await services.callLog.flush();
    expect(await db.call.count()).toBe(calls);
    stock = "plenty";
  });

  test("results are remembered for their version", async () => {
    const before = (await qualityOf("restock")).correctness.evidence.tests;
    expect((await qualityOf("restock")).correctness.evidence.tests).toEqual(before);
    server.advanceClock(DAY_MS);
    const after = (await qualityOf("restock")).correctness.evidence.tests;
    expect(after[0].ran_at > before[0].ran_at).toBe(true);
    expect(after[1]).toEqual(before[1]);

    await server.publish({ ...restock, description: "Orders more." });
    expect(outcomes(await qualityOf("restock"))).toEqual(["passed", "not_run"]);
  });

  test("a change to a skill that it calls shows in its tests", async () => {
    await server.publish({ name: "inner", result: 1 });
    const steps = [{ id: "ask", action: "skill", params: { name: "inner" } }];
    await server.publish({ name: "outer", steps, tests: [{ name: "one", expect: { output: 1 } }] });
    await server.publish({ name: "inner", result: 2 });
    expect((await qualityOf("outer")).correctness).toMatchObject({
      score: 0,
      evidence: { tests: [{ outcome: "failed", message: expect.stringContaining("2") }] },
    });
  });

  test("refuses those who may not, and what cannot be tested", async () => {
    const viewer = await tokenFor("viewer");
    expect((await retest(viewer)).status).toBe(403);
    expect((await viewer("GET", "/skills/restock/quality")).status).toBe(200);
    expect((await agent.request("GET", "/quality")).status).toBe(403);
    expect((await server.admin("POST", "/skills/inner/quality/tests")).status).toBe(409);
    expect((await server.admin("GET", "/skills/nothing/quality")).status).toBe(404);
    expect((await server.admin("GET", "/quality?sort=luck")).status).toBe(422);
  });
});

test("live results and the endings of steps agree with the calls that were made", async () => {
  await server.publish({
    name: "lookup",
    input_schema: {
      type: "object",
      properties: { a: { type: "string" }, b: { type: "string" } },
      required: ["a", "b"],
    },
    steps: [
      { id: "check", action: "assert", params: { that: "{{ input.a !== 'no' }}" } },
      get("main", "/{{ input.a }}", {
        depends_on: ["check"],
        retry: { attempts: 2, backoff_ms: 0 },
        timeout_ms: 20_000,
      }),
      get("extra", "/{{ input.b }}", { depends_on: ["main"], fallback: "unknown" }),
    ],
  });
  const pairs = [
    "ok ok",
    "down ok",
    "flaky1 ok",
    "flaky2 ok",
    "ok down",
    "no ok",
    "no ok",
    ...Array(5).fill("ok ok"),
  ];
  for (const [a, b] of pairs.map((pair) => pair.split(" "))) await agent.call("lookup", { a, b });
  await agent.call("lookup", {});
  await agent.call("lookup", { a: "down", b: "ok" }, { dry_run: true });

  const { correctness, recoverability } = await qualityOf("lookup");
  expect(correctness).toMatchObject({
    worked: "100 × 9 ÷ 10 = 90",
    evidence: {
      faults: [{ kind: "upstream", calls: 1 }],
      excused: [
        { kind: "business", calls: 2 },
        { kind: "invalid_arguments", calls: 1 },
      ],
    },
  });
  const behindFix = await server.admin("GET", correctness.fix.href);
  expect(behindFix.body.items).toMatchObject([{ skill: "lookup", error_kind: "upstream" }]);
  expect(recoverability).toMatchObject({
    worked: "100 × (0.72 × 3 ÷ 6 + 0.28 × 3 ÷ 4) = 57",
    fix: { text: 'Give the step "main" a fallback, or make it optional.' },
    evidence: {
      steps: [
        { step: "main", endings: { retried: 2, failed: 1 } },
        { step: "extra", endings: { fell_back: 1, failed: 0 } },
      ],
    },
  });

  server.advanceClock(8 * DAY_MS);
  expect((await qualityOf("lookup")).correctness.state).toBe("not_enough_data");
});

test("an unmet dependency is the skill's fault in a step, and the caller's at the gate", async () => {
  await server.publish({ name: "helper", result: 1 });
  const steps = [{ id: "ask", action: "skill", params: { name: "helper" } }];
  await server.publish({ name: "needy", steps, depends_on: ["inner"] });
  await server.admin("PUT", "/skills/helper/state", { body: { state: "disabled" } });
  const user = agent.with({ "x-conversation-id": "c2" });
  for (const name of ["needy", "inner", "needy"]) await user.call(name);
  const one = [{ kind: "unmet_dependency", calls: 1 }];
  expect((await qualityOf("needy")).correctness.evidence).toMatchObject({ faults: one, excused: one });
  expect((await server.admin("GET", "/skills/helper/quality")).body).toMatchObject({
    quality: null,
    reason: expect.stringContaining("disabled"),
  });
});

test("context cost counts the very definition that an agent is given", async () => {
  const instructions = "Greet the customer, and ask for the order's number.\n\n".repeat(1_000).trim();
  await server.publish({ name: "wordy", instructions });
  const { tools } = (await agent.request("GET", "/tools?format=openai")).body;
  const tool = tools.find((given) => given.function.name === "wordy");
  expect((await qualityOf("wordy")).context).toMatchObject({
    fix: { text: expect.stringContaining("instructions") },
    evidence: { definition: countTokens(JSON.stringify(tool)), when_chosen: countTokens(instructions) },
  });
});

describe("the stored scores", () => {
  test("are those of each skill's own page, worst first, with the unscored last", async () => {
    await scoreAllDue();
    await server.publish({ name: "a_newcomer" });
    const { items, total, unscored } = await list();
    expect({ total, unscored }).toEqual({ total: items.length, unscored: 1 });
    expect(items.pop()).toMatchObject({ name: "a_newcomer", lowest: null, computed_at: null });
    expect(items.map(({ name }) => name)).not.toContain("helper");
    const lowest = items.map((row) => row.lowest);
    expect(lowest).toEqual(lowest.toSorted((a, b) => a - b));
    expect((await list("limit=2&page=2")).items).toEqual(items.slice(2, 4));
    expect((await list("sort=trigger&order=desc")).items[0].name).toBe("refund_order");
    expect((await list("q=%25")).total).toBe(0);
    for (const { name, trigger, correctness, recoverability, context, next_fix } of items) {
      expect(await qualityOf(name)).toMatchObject({
        trigger: { score: trigger },
        correctness: { score: correctness },
        recoverability: { score: recoverability },
        context: { score: context },
        next_fix,
      });
    }
  });

  test("follow a new version at once, and time within the hour", async () => {
    await scoreAllDue();
    await server.publish({ name: "wordy", instructions: "Be brief." });
    expect(await rowOf("wordy")).toMatchObject({ outdated: true });
    await scoreNext();
    const row = await rowOf("wordy");
    expect(row).toMatchObject({ outdated: false, context: 100, not_applicable: ["recoverability"] });
    server.advanceClock(HOUR_MS);
    await scoreAllDue();
    expect((await rowOf("wordy")).computed_at > row.computed_at).toBe(true);
  });

  test("are not stored by a replica whose work another has taken over", async () => {
    await scoring.take();
    server.advanceClock(2 * HOUR_MS);
    const before = await db.qualityScore.findMany();
    const other = new Lease(services, "scoring");
    await other.take();
    await expect(scoreNextSkill(services, scoring)).rejects.toThrow("taken over");
    expect(await db.qualityScore.findMany()).toEqual(before);
    await other.release();
  });

  test("vanish with their skill", async () => {
    const counts = async () => [await db.qualityScore.count(), await db.testRun.count()];
    const [scores = 0, runs = 0] = await counts();
    await db.skill.delete({ where: { key: "restock" } });
    expect(await counts()).toEqual([scores - 1, runs - 2]);
  });
});
