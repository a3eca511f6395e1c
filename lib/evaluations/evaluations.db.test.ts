import { beforeAll, beforeEach, expect, test, vi } from "vitest";
import { DAY_MS } from "@/lib/platform/time-range";
import { evaluateStaged } from "@/lib/releases/model-evidence";
import { deleteOldPayloads } from "@/lib/retention/delete-old-payloads";
import { chatLab } from "@/test/chat-lab";
import { expectSoon, until } from "@/test/eventually";
import { chooseByWords, lastRequest, toolNames } from "@/test/reading-model";
import { rolloutOf } from "@/test/rollouts";
import { HOPELESS_CASES } from "./running/take-turn";

const lab = chatLab();
const ORDER = { order_id: { type: "integer", required: true } };
const TRACK = {
  name: "track_parcel",
  description: "Track a parcel.",
  trigger: { examples: ["track parcel 5", "has my delivery arrived"] },
  input_schema: ORDER,
  result: {},
};
const WEATHER = {
  name: "weather",
  description: "Tell the weather.",
  trigger: { examples: ["weather today"] },
  result: {},
};
const BETTER = { ...TRACK, description: "Track a parcel or a delivery." };
const GREEDY = { ...TRACK, description: "Track a parcel today, in any weather." };

const post = (path: string, body?: unknown) => lab.server.admin("POST", path, { body });
const read = async (id: string) => (await lab.server.admin("GET", `/evaluations/${id}`)).body;
const ended = (id: string) =>
  until(async () => ((view) => view.status !== "running" && view)(await read(id)));

async function start(order: object): Promise<string> {
  const { status, body } = await post("/evaluations", { agent: "lab", ...order });
  expect([status, body.detail]).toEqual([202, undefined]);
  return body.id;
}

const evaluate = async (order: object) => ended(await start(order));

beforeAll(async () => {
  await lab.server.publish(TRACK);
  await lab.server.publish(WEATHER);
  await lab.server.publish({
    name: "payroll",
    description: "Secret salaries.",
    trigger: { examples: ["show salaries"] },
    allowed_agents: ["hr"],
    result: {},
  });
});

beforeEach(async () => {
  lab.model.script();
  lab.model.always(chooseByWords);
  await lab.server.services.db.modelAnswer.deleteMany();
});

test("a better description wins, on its own and its neighbours' cases, and nothing is run, saved or shown that is hidden", async () => {
  const { db } = lab.server.services;
  const counts = () => Promise.all([db.call.count(), db.search.count(), db.skillVersion.count()]);
  const before = await counts();
  const view = await evaluate({ candidates: [BETTER] });
  expect(view).toMatchObject({
    status: "done",
    changed: ["track_parcel"],
    baseline: { right: 6, total: 9 },
    candidate: { right: 9, total: 9 },
    wins: 3,
    losses: 0,
    errors: 0,
    regression: false,
    difference: { better_cases: 1, verdict: "noise" },
    mistakes: [{ expected: "track_parcel", chosen: null, baseline: 3, candidate: 0 }],
    usage: { requests: 18, input_tokens: 1800, output_tokens: 180, cost: null },
  });
  expect(view.results.filter(({ changed }) => changed).map(({ request }) => request)).toEqual([
    "has my delivery arrived",
  ]);
  await lab.server.services.searchLog.storeSearches();
  expect(await counts()).toEqual(before);
  expect(JSON.stringify(lab.model.requests)).not.toMatch(/payroll|salaries/);
});

test("the model gets the very request that chat sends", async () => {
  await lab.server.admin("PATCH", "/agents/lab", { body: { system_prompt: "Be brief." } });
  const messages = [
    { role: "user", content: "hello" },
    { role: "assistant", content: "Hi." },
  ];
  await evaluate({ runs: 1, cases: [{ messages, request: "weather today", skill: "weather" }] });
  const [asked] = lab.model.requests;
  lab.model.script("Sunny.");
  const headers = { authorization: `Bearer ${lab.agent.key}` };
  const body = JSON.stringify({
    stream: true,
    messages: [...messages, { role: "user", content: "weather today" }],
  });
  await (await fetch(`${lab.server.url}/api/v1/chat/completions`, { method: "POST", headers, body })).text();
  expect(asked).toEqual(lab.model.requests[0]);
  expect(asked.messages[0].content).toContain("Be brief.");
});

test("a wording that steals from a neighbour is a regression", async () => {
  expect(await evaluate({ candidates: [GREEDY] })).toMatchObject({
    losses: 3,
    regression: true,
    regressed: ["weather"],
    mistakes: expect.arrayContaining([
      { expected: "weather", chosen: "track_parcel", baseline: 0, candidate: 3 },
    ]),
  });
});

test("a write is chosen and never sent, and part of the input is checked", async () => {
  const cases = [
    { request: "refund payment 7", skill: "refund_order", input: { order_id: "7" } },
    { request: "refund payment 8", skill: "refund_order", input: { order_id: 9 } },
    { request: "good morning", skill: null },
    { request: "weather please", skill: null, not_skill: "refund_order" },
  ];
  const { results } = await evaluate({ runs: 1, cases });
  expect(results.map(({ runs }) => runs[0].candidate.right)).toEqual([true, false, true, true]);
  expect(results[1].runs[0].candidate.problem).toContain("order_id");
  expect(lab.upstream.received).toEqual([]);
});

test("a new skill is tried as if granted, unless it names other agents", async () => {
  const fresh = { name: "book_room", description: "Book a room.", trigger: { examples: ["book a room"] } };
  const cases = [{ request: "book the room", skill: "book_room" }];
  expect(await evaluate({ runs: 1, candidates: [fresh], cases })).toMatchObject({ wins: 1 });
  lab.model.requests.length = 0;
  const hidden = await evaluate({ runs: 1, candidates: [{ ...fresh, allowed_agents: ["hr"] }], cases });
  expect(hidden).toMatchObject({ wins: 0, warnings: [expect.stringContaining("book_room")] });
  expect(lab.model.requests.flatMap(toolNames)).not.toContain("book_room");
});

test("in two-stage, the pick is answered and the call after it is the choice", async () => {
  lab.model.always((body) =>
    toolNames(body).includes("pick_skills")
      ? { calls: [{ name: "pick_skills", arguments: { names: ["weather"] } }] }
      : chooseByWords(body),
  );
  const calls = await lab.server.services.db.call.count();
  const view = await evaluate({
    runs: 1,
    mode: "two-stage",
    cases: [{ request: "weather today", skill: "weather" }],
  });
  expect(view).toMatchObject({ error: null, baseline: { right: 1 }, usage: { requests: 2, reused: 2 } });
  expect(await lab.server.services.db.call.count()).toBe(calls);
  expect(lab.model.requests[1].messages.at(-1).content).toMatch(/^\{"skills":\[\{"name":"weather"/);
});

test("a provider's error is in neither total, and a rate limit is waited out", async () => {
  lab.model.script({ error: { status: 429 } });
  lab.model.always((body) =>
    lastRequest(body) === "weather today" ? { error: { status: 500 } } : chooseByWords(body),
  );
  const cases = [{ request: "track parcel 5", skill: "track_parcel" }];
  expect(await evaluate({ runs: 1, cases })).toMatchObject({ errors: 0, baseline: { right: 1 } });
  expect(await evaluate({ candidates: [BETTER] })).toMatchObject({
    status: "done",
    errors: 3,
    unanswered: 1,
    baseline: { total: 6 },
    candidate: { total: 6 },
  });
});

test("a model that answers nothing fails it early", async () => {
  lab.model.always({ error: { status: 401 } });
  const cases = Array.from({ length: 40 }, (_none, at) => ({ request: `weather ${at}`, skill: "weather" }));
  expect(await evaluate({ runs: 1, cases })).toMatchObject({
    status: "failed",
    errors: HOPELESS_CASES,
    error: expect.stringContaining("key"),
  });
});

test("the estimate asks no model, and baselines are reused for a week", async () => {
  await lab.server.connect("model", { ...lab.model.settings, price: { input: 1, output: 2 } });
  const order = { agent: "lab", candidates: [BETTER] };
  const estimate = async () => (await post("/evaluations/estimate", order)).body;
  const first = await estimate();
  expect(first).toMatchObject({ cases: 3, usage: { requests: 18, reused: 0 } });
  expect(first.usage.cost).toBeGreaterThan(0);
  expect(lab.model.requests).toEqual([]);
  expect((await evaluate(order)).usage.cost).toBeCloseTo((18 * 120) / 1e6, 9);
  expect((await estimate()).usage).toMatchObject({ requests: 9, reused: 9 });
  expect(await evaluate(order)).toMatchObject({ wins: 3, usage: { requests: 9, reused: 9 } });
  lab.server.advanceClock(8 * DAY_MS);
  expect((await estimate()).usage.requests).toBe(18);
});

test("the same cases compare two models", async () => {
  lab.model.always((body) => (body.model === "small" ? "No idea." : chooseByWords(body)));
  const view = await evaluate({ runs: 1, candidate_model: { model: "small" } });
  expect(view).toMatchObject({ baseline: { right: 2 }, candidate: { right: 0 }, usage: { cost: null } });
});

function holdModelAt(request: string): { release: () => void } {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  lab.model.always(async (body) => {
    if (lastRequest(body) === request) await released;
    return chooseByWords(body);
  });
  return { release };
}

test("it goes on after a restart, and asks no finished case again", async () => {
  const { release } = holdModelAt("weather today");
  const id = await start({ candidates: [BETTER] });
  await expectSoon(async () => (await read(id)).progress).toEqual({ done: 2, total: 3 });
  await lab.server.restart(async () => {
    lab.model.requests.length = 0;
    release();
  });
  expect(await ended(id)).toMatchObject({ status: "done", candidate: { right: 9, total: 9 } });
  expect(new Set(lab.model.requests.map(lastRequest))).toEqual(new Set(["weather today"]));
});

test("stopping keeps the results so far, and frees the way for the next", async () => {
  const { release } = holdModelAt("weather today");
  const id = await start({ candidates: [BETTER] });
  await expectSoon(async () => (await read(id)).progress.done).toBe(2);
  expect((await post(`/evaluations/${id}/stop`)).body).toMatchObject({
    status: "failed",
    stopped: true,
    wins: 3,
  });
  expect(await evaluate({ cases: [{ request: "hello", skill: null }] })).toMatchObject({ status: "done" });
  release();
  expect((await post(`/evaluations/${id}/stop`)).body.progress.done).toBe(2);
});

test.each([
  [{ agent: "nobody" }, 404, "nobody"],
  [{ candidates: [{ name: "x" }] }, 422, "candidates.0.description"],
  [{ candidates: [TRACK, BETTER] }, 422, "Two candidates"],
  [{ cases: [{ request: "hi", skill: "wether" }] }, 422, "weather"],
  [{ cases: [{ request: "hi" }] }, 422, "cases.0.skill"],
  [{ cases: [] }, 422, "no case"],
  [{ candidate_model: { connection: "shop" } }, 409, "shop"],
])("%j is refused", async (order, status, words) => {
  expect(await post("/evaluations", { agent: "lab", ...order })).toMatchObject({
    status,
    body: { detail: expect.stringContaining(words) },
  });
});

test("past a limit, it is refused", async () => {
  const one = { request: "hi", skill: null };
  const orders = [
    { runs: 11 },
    { cases: Array(2_001).fill(one) },
    { cases: [{ ...one, request: "a".repeat(20_001) }] },
    { cases: [{ ...one, messages: Array(41).fill({ role: "user", content: "hi" }) }] },
  ];
  for (const order of orders)
    expect((await post("/evaluations", { agent: "lab", ...order })).status).toBe(422);
});

test("a cut leaves the neighbours their cases", async () => {
  const examples = Array.from({ length: 300 }, (_none, at) => `parcel ${at}`);
  const candidates = [{ ...TRACK, trigger: { examples } }];
  expect((await post("/evaluations/estimate", { agent: "lab", candidates })).body).toMatchObject({
    cases: 200,
    left_out: 103,
  });
  const { results } = await evaluate({ candidates, runs: 1, max_cases: 4 });
  expect(results.map(({ skill }) => skill)).toContain("weather");
});

test("too many at once are refused", async () => {
  const { release } = holdModelAt("wait");
  const order = { runs: 1, cases: [{ request: "wait", skill: null }] };
  const ids: string[] = [];
  while (ids.length < 20) ids.push(await start(order));
  expect((await post("/evaluations", { agent: "lab", ...order })).status).toBe(429);
  release();
  for (const id of ids) expect((await ended(id)).status).toBe("done");
});

test("a staged wording is evaluated, and a regression waits for a person", async () => {
  const rollout = rolloutOf(lab.server, "track_parcel");
  await rollout.stage(GREEDY, { auto: true });
  const held = await rollout.until(({ evaluations }) => evaluations[0]?.status === "done");
  expect(held).toMatchObject({
    state: "needs_review",
    evaluations: [{ agent: "lab", result: { regression: true } }],
  });
  expect(held.concerns.map(({ key }) => key)).toContain("review: evaluation for lab");
});

test("a rollout that is otherwise proven waits for its evaluation", async () => {
  const { release } = holdModelAt("has my delivery arrived");
  const rollout = rolloutOf(lab.server, "track_parcel");
  await rollout.stage(BETTER, { auto: true });
  for (let at = 0; at < 25; at++)
    await lab.agent.request("POST", "/search", { body: { query: `track parcel ${at}` } });
  await rollout.until(({ summary }) => summary.includes("model's choices"));
  release();
  const { evaluations } = await rollout.until(({ state }) => state === "promoted");
  expect(evaluations).toMatchObject([{ result: { wins: 3 } }]);
});

test("a change that no model reads asks none", async () => {
  const rollout = rolloutOf(lab.server, "weather");
  await rollout.stage({ ...WEATHER, owner: "ops" });
  for (let at = 0; at < 25; at++)
    await lab.agent.request("POST", "/search", { body: { query: `weather in ${at}` } });
  expect(await rollout.until(({ state }) => state !== "collecting")).toMatchObject({ evaluations: [] });
  expect(lab.model.requests).toEqual([]);
});

test("a person's long evaluation does not hold up a rollout's", async () => {
  const held = new Map<string, () => void>();
  lab.model.always(async (body) => {
    const request = lastRequest(body);
    if (/^hello (0|39)$/.test(request)) await new Promise<void>((release) => held.set(request, release));
    return chooseByWords(body);
  });
  const cases = Array.from({ length: 40 }, (_none, at) => ({ request: `hello ${at}`, skill: null }));
  const id = await start({ runs: 1, cases });
  await until(() => held.has("hello 0"));
  const rollout = rolloutOf(lab.server, "track_parcel");
  await rollout.stage({ ...TRACK, description: "Track any parcel." });
  await rollout.until(({ evaluations }) => evaluations.length > 0);
  held.get("hello 0")();
  await rollout.until(({ evaluations }) => evaluations[0].status === "done");
  await until(() => held.has("hello 39"));
  held.get("hello 39")();
  expect((await ended(id)).status).toBe("done");
});

test("an evaluation that cannot start is a concern, and the other rollouts get theirs", async () => {
  const { catalogue } = lab.server.services;
  const supposing = catalogue.supposing.bind(catalogue);
  const spy = vi.spyOn(catalogue, "supposing").mockImplementation((skills) => {
    if (skills[0]?.stable?.version === "candidate" && skills[0].name === "track_parcel")
      throw new Error("Broken.");
    return supposing(skills);
  });
  const [broken, other] = ["track_parcel", "weather"].map((name) => rolloutOf(lab.server, name));
  await broken.stage({ ...TRACK, description: "Track one parcel." });
  await other.stage({ ...WEATHER, description: "Tell the weather outside." });
  const { concerns } = await broken.until(({ concerns }) =>
    concerns.some(({ key }) => key.includes("no evaluation")),
  );
  expect(concerns.map(({ message }) => message).join()).toContain("Broken.");
  await other.until(({ evaluations }) => evaluations[0]?.status === "done");
  spy.mockRestore();
});

test("past a day's evaluations, a rollout waits for the next day", async () => {
  const { db, now, rollouts } = lab.server.services;
  const { id: _id, ...done } = await db.evaluation.findFirstOrThrow({
    where: { status: "done", rolloutId: null },
  });
  await db.evaluation.createMany({
    data: Array(100).fill({ ...done, createdBy: "release gate", createdAt: now() }),
  });
  const rollout = rolloutOf(lab.server, "weather");
  await rollout.stage({ ...WEATHER, description: "Tell the weather, anywhere." });
  await evaluateStaged(
    lab.server.services,
    rollouts.of("weather").find(({ phase }) => phase === "staging"),
    new AbortController().signal,
  );
  expect(await rollout.read()).toMatchObject({ state: "collecting", evaluations: [] });
  lab.server.advanceClock(DAY_MS);
  await rollout.until(({ evaluations }) => evaluations[0]?.status === "done");
});

test("a skill that is taken from the agent meanwhile is sent no longer", async () => {
  const { release } = holdModelAt("parcel 0");
  const cases = Array.from({ length: 12 }, (_none, at) => ({ request: `parcel ${at}`, skill: null }));
  const id = await start({ runs: 1, cases, candidates: [{ ...TRACK, description: "Follow a parcel." }] });
  await expectSoon(async () => (await read(id)).progress.done).toBe(HOPELESS_CASES - 1);
  await lab.server.publish({ ...TRACK, allowed_agents: ["hr"] });
  release();
  await ended(id);
  const later = lab.model.requests.filter((body) => lastRequest(body) === "parcel 11");
  expect(later.flatMap(toolNames)).toContain("weather");
  expect(later.flatMap(toolNames)).not.toContain("track_parcel");
});

test("retention takes ended evaluations and the answers that they reuse, and leaves stored cases", async () => {
  await post("/evaluation-cases", { cases: [{ request: "hello", skill: null }] });
  const { id } = await evaluate({ runs: 1 });
  lab.server.advanceClock(31 * DAY_MS);
  await deleteOldPayloads(lab.server.services);
  expect((await read(id)).code).toBe("evaluation.not_found");
  const { db } = lab.server.services;
  expect([await db.modelAnswer.count(), await db.evaluationCase.count()]).toEqual([0, 1]);
});
