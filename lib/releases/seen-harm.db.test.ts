import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { expectSoon } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { shopStep, skillLab } from "@/test/skill-lab";

const asked = new Map();
const refunded = new Set();
let rate = 100;
const lab = skillLab(({ url, body }, response) => {
  const [, service, n] = url.split("/");
  asked.set(url, (asked.get(url) ?? 0) + 1);
  if (service === "patchy" && n % 10 === 1) response.statusCode = 404;
  if (service === "blip" && n === "3" && asked.get(url) === 1) response.statusCode = 404;
  if (service === "declined" && n === "2") response.statusCode = 402;
  if (service === "retired" && n === "500") response.statusCode = 503;
  if (service === "refunds") refunded.add(n);
  if (service === "owed") return { open: Number.parseInt(n, 10) < 8 && !refunded.has(n.split("?")[0]) };
  const sent = body ? JSON.parse(body) : null;
  return { price: Number(n) * 2, at: new Date().toISOString(), id: randomUUID(), rate: rate++, sent };
});

/** An equal version passes on 16 pairs at this margin, so whatever holds one back is not the statistics. */
const CALLS = 30;

let count = 0;
async function staged(stable, candidate, ...accepted) {
  const name = `skill_${++count}`;
  await lab.server.publish({ name, approval: "none", ...stable });
  const rollout = rolloutOf(lab.server, name);
  const stage = (document) => rollout.stage({ approval: "none", ...document }, { margin: 0.5, share: 0 });
  await stage(candidate);
  if (accepted.length > 0) await rollout.accept(...accepted);
  return { ...rollout, name, stage };
}

/** Every call is recorded before the gate sees one. Replay takes the newest first, so low numbers come last. */
async function tried(stable, candidate, ...accepted) {
  const rollout = await staged(stable, candidate, ...accepted);
  const { db } = lab.server.services;
  await rollout.traffic(lab.agent, CALLS);
  await expectSoon(() => db.callSample.count({ where: { skill: rollout.name } })).toBe(CALLS);
  await rollout.request("POST", "/rollout/replay");
  const pairs = () => db.rolloutPair.count({ where: { rollout: { skill: { name: rollout.name } } } });
  await expectSoon(pairs).toBe(CALLS);
  const view = await rollout.until(({ state, pairs_left }) => state !== "collecting" || pairs_left > 0);
  const open = view.differences.flatMap(({ key, status }) => (status === "open" ? key : []));
  return { ...view, open, rollout };
}

const charge = (amount, more = {}) =>
  shopStep("charge", "POST /charges", { params: { body: { amount } }, ...more });
const code = (body) => ({
  capabilities: { connections: ["shop"] },
  files: { "main.ts": `export async function run(input, ctx) { ${body} }` },
});
const guarded = (limit) => ({
  steps: [
    { id: "check", action: "assert", params: { that: `input.n * 100 <= ${limit}`, message: "Too much." } },
    charge("{{ input.n * 100 }}", { depends_on: ["check"] }),
  ],
  result: "refunded",
});

describe("waits for a person:", () => {
  test("a guard that lets more through", async () => {
    const found = await tried(guarded(500), guarded(5_000));
    expect(found).toMatchObject({ state: "needs_review", wins: 0, ties: 6 });
    expect(found.summary).toBe(
      "It does what the old version refused (Too much.), in 24 calls. It goes on to a write where the old version had stopped (POST shop /charges), in 24 calls.",
    );
    expect(lab.upstream.to("/charges")).toHaveLength(6);
  });

  test.each([
    [
      "a schema's bound",
      (limit) => ({ input_schema: { n: { type: "integer", maximum: limit } }, result: 1 }),
      "refusal: the schema of n",
    ],
    [
      "code's own error",
      (limit) => code(`if (input.n > ${limit}) throw new Error("No."); return 1;`),
      "failure",
    ],
  ])("%s that lets more through", async (_case, bounded, what) => {
    expect(await tried(bounded(28), bounded(99))).toMatchObject({
      state: "needs_review",
      open: [`${what} (removed)`],
    });
  });

  test("wrong writes, however many calls it mends", async () => {
    const charging = (service, amount) => ({
      steps: [shopStep("price", `GET /${service}/{{ input.n }}`), charge(amount)],
      result: 1,
    });
    const found = await tried(
      charging("patchy", "{{ steps.price.body.price }}"),
      charging("prices", "{{ steps.price.body.price * (input.n == 2 ? 100 : 1) }}"),
      "read GET shop /prices/{} (added)",
      "write POST shop /charges (reached)",
    );
    expect(found).toMatchObject({
      state: "needs_review",
      wins: 3,
      open: ["write POST shop /charges: body.amount"],
    });
  });

  test("one wrong write under the margin, and a new staging does not wipe it out", async () => {
    const wrong = { steps: [charge("{{ input.n * (input.n == 1 ? 100 : 1) }}")], result: 1 };
    const { rollout, ...found } = await tried({ steps: [charge("{{ input.n }}")], result: 1 }, wrong);
    expect(found).toMatchObject({ state: "needs_review", pairs_left: 0, losses: 1 });
    expect(found.summary).toBe("What it writes differs (POST shop /charges: body.amount), in 1 call.");

    const reworded = await rollout.stage({ ...wrong, description: "Other words." });
    expect(reworded).toMatchObject({
      state: "needs_review",
      pairs: 0,
      concerns: [{ key: "review: earlier" }],
    });

    // Its behaviour is not the same, so it is the call that comes back.
    await rollout.stage({ ...wrong, timeout_ms: 20_000 });
    await rollout.request("PUT", "/rollout", { share: 1 });
    await rollout.traffic(lab.agent, CALLS, 100);
    const again = await rollout.until(({ pairs, reused }) => pairs === CALLS && reused?.pairs === CALLS);
    expect(again).toMatchObject({ state: "needs_review", differences: [{ status: "open", pairs: 1 }] });
  });

  test("a wrong amount in a sentence that holds a time", async () => {
    const saying = (amount) => ({ result: `Paid {{ ${amount} }} at {{ new Date().toISOString() }}.` });
    const found = await tried(saying("input.n + 1"), saying("input.n + 100"));
    expect(found).toMatchObject({ state: "needs_review", open: ["output"], losses: CALLS, noise: [] });
  });

  test("another path that holds a new id", async () => {
    const putting = (place) => ({
      steps: [shopStep("a", `PUT /${place}/{{ crypto.randomUUID() }}`)],
      result: 1,
    });
    expect((await tried(putting("orders"), putting("refunds"))).open).toEqual([
      "write PUT shop /orders/{} (removed)",
      "write PUT shop /refunds/{} (added)",
    ]);
  });

  test("a mark that is gone", async () => {
    const taking = (mark) => ({ input_schema: { n: { type: "integer", ...mark } }, result: 1 });
    expect(await tried(taking({ "x-sensitive": true }), taking({}))).toMatchObject({
      state: "needs_review",
      ties: CALLS,
      summary: "It no longer marks input.n as sensitive, so logs would show such values in the clear.",
    });
  });

  test("a wrong write behind a new one that was accepted", async () => {
    const log = shopStep("log", "POST /log");
    const found = await tried(
      { steps: [charge("{{ input.n }}")], result: 1 },
      { steps: [log, charge("{{ input.n == 1 ? 100 : input.n }}", { depends_on: ["log"] })], result: 1 },
      "write POST shop /log (added)",
    );
    expect(found.open).toEqual(["write POST shop /charges: body.amount"]);
  });

  test("a write made twice, though the same write was accepted where stable had stopped", async () => {
    const twice = guarded(5_000);
    twice.steps.push(charge(100, { id: "again", when: "input.n == 1", depends_on: ["charge"] }));
    const found = await tried(
      guarded(500),
      twice,
      "refusal: Too much. (removed)",
      "write POST shop /charges (reached)",
    );
    expect(found.open).toEqual(["write POST shop /charges (repeated)"]);
  });

  test("success in spite of a failed write", async () => {
    const paying = (more) => ({
      steps: [shopStep("a", "POST /declined/{{ input.n }}", more)],
      result: "paid",
    });
    expect((await tried(paying({}), paying({ optional: true }))).open).toEqual(["failure (removed)"]);
  });

  test("one failure that repeats, which stays a loss once it is accepted", async () => {
    const { rollout, open } = await tried(code("return 1;"), code("return input.n === 1 ? input.a.b : 1;"));
    expect(open).toEqual(["failure (internal)"]);
    expect(await rollout.accept(...open)).toMatchObject({ state: "promoted", losses: 1 });
  });

  test("one refusal of what stable did", async () => {
    expect(await tried(guarded(5_000), guarded(2_800))).toMatchObject({
      open: ["refusal: Too much. (added)"],
      losses: 1,
      differing: 0,
    });
  });

  test("a second id where stable used its first again", async () => {
    const ordering = (id) =>
      code(
        `const id = crypto.randomUUID(); await ctx.http({ method: "POST", path: "/orders", body: { id: ${id} } }); return id;`,
      );
    expect((await tried(ordering("id"), ordering("crypto.randomUUID()"))).state).toBe("needs_review");
  });

  test("writes in another order, or no longer in any", async () => {
    const [clear, add] = ["POST /cart/clear", "POST /cart/items"];
    const inTurn = (first, second, depends_on = ["a"]) => ({
      steps: [shopStep("a", first), shopStep("b", second, { depends_on })],
      result: 1,
    });
    const post = (path) => `ctx.http({ method: "POST", path: "/cart/${path}" })`;
    const open = ["write POST shop /cart/items (reordered)"];
    expect((await tried(inTurn(clear, add), inTurn(add, clear))).open).toEqual(open);
    const inCode = await tried(
      code(`await ${post("clear")}; await ${post("items")}; return 1;`),
      code(`await Promise.all([${post("clear")}, ${post("items")}]); return 1;`),
    );
    expect(inCode.open).toEqual(open);
  });

  test("writes that its own read, of data that the live call then changed, kept from being compared", async () => {
    const refunding = (limit, amount) => ({
      steps: [
        shopStep("owed", "GET /owed/{{ input.n }}", { params: { query: { limit: `{{ ${limit} }}` } } }),
        shopStep("pay", "POST /refunds/{{ input.n }}", {
          when: "steps.owed.body.open",
          params: { body: { amount } },
        }),
      ],
      result: 1,
    });
    const found = await tried(refunding(1, 5), refunding(2, 500));
    expect(found).toMatchObject({
      state: "needs_review",
      differences: [{ key: "write (unknown)", pairs: 8 }],
    });
  });

  test("such writes, also beside a difference that was accepted", async () => {
    refunded.clear();
    const refunding = (limit, amount, result) => ({
      steps: [
        shopStep("owed", "GET /owed/{{ input.n }}", { params: { query: { limit: `{{ ${limit} }}` } } }),
        shopStep("pay", "POST /refunds/{{ input.n }}", {
          params: { body: { amount: `{{ steps.owed.body.open ? ${amount} : 0 }}` } },
        }),
      ],
      result,
    });
    const found = await tried(refunding(1, 5, "old"), refunding(2, 500, "new"), "output");
    expect(found).toMatchObject({ state: "needs_review", open: ["write (unknown)"] });
  });

  test("a dropped lookup, whose 404 was the guard", async () => {
    const salary = (more) => shopStep("salary", "GET /prices/{{ input.n }}", more);
    const mine = shopStep("mine", "GET /patchy/{{ input.n }}");
    const result = "{{ steps.salary.body.price }}";
    const found = await tried(
      { steps: [mine, salary({ depends_on: ["mine"] })], result },
      { steps: [salary()], result },
    );
    expect(found).toMatchObject({ open: ["failure (removed)"], wins: 0 });
  });

  test("a dropped guard, beside a loosening that was accepted", async () => {
    const taking = (minimum, limit) => ({
      ...guarded(limit),
      input_schema: { n: { type: "integer", minimum } },
    });
    const accepted = ["refusal: the schema of n (removed)", "write POST shop /charges (reached)"];
    expect((await tried(taking(8, 2_800), taking(0, 9_000), ...accepted)).open).toEqual([
      "refusal: Too much. (removed)",
    ]);
  });

  test("a crash after a new write, with its error", async () => {
    const { open, rollout } = await tried(
      code("return 1;"),
      code(`await ctx.http({ method: "POST", path: "/log" }); return input.a.b;`),
    );
    expect(open).toEqual(["failure (after an unsent write)", "write POST shop /log (added)"]);
    const { items } = await rollout.request("GET", "/rollout/samples");
    expect(items[0].detail.new.error).toContain("TypeError");
  });

  test("one field beside a crowd that is ignored, and no key holds a sensitive name", async () => {
    const giving = (filler, total) => ({
      output_schema: {
        type: "object",
        properties: { accounts: { type: "object", "x-sensitive": true }, debug: {}, total: {} },
      },
      ...code(`const debug = Object.fromEntries(Array.from({ length: 80 }, (_, i) => ["f" + i, ${filler}]));
        return { debug, total: ${total}, accounts: { [atob("QW5uTGVl")]: ${filler} } };`),
    });
    const { open } = await tried(giving(1, "input.n"), giving(2, "input.n == 1 ? 100 : input.n"));
    expect(open).toEqual(["output.accounts.{}", "output.debug.{}", "output.total"]);
  });

  test("a wrong write in a run that ended at a read, once that is accepted and the recording is gone", async () => {
    const extra = shopStep("extra", "GET /extra", { when: "input.n == 1", depends_on: ["charge"] });
    const { rollout } = await tried(
      { steps: [charge("{{ input.n }}")], result: 1 },
      { steps: [charge("{{ input.n == 1 ? 100 : input.n }}"), extra], result: 1 },
    );
    await lab.server.services.db.callSample.deleteMany({ where: { skill: rollout.name } });
    expect((await rollout.accept("read GET shop /extra (added)")).summary).toContain("body.amount");
  });

  test("a time that is a day late", async () => {
    const due = (days) => ({ result: `{{ Date.now() + ${days} * 86400000 }}` });
    expect((await tried(due(1), due(2))).open).toEqual(["output"]);
  });
});

describe("passes by itself:", () => {
  test("the same refusals", async () => {
    expect(await tried(guarded(500), guarded("499 + 1"))).toMatchObject({ state: "promoted", ties: CALLS });
  });

  test("a read with a time and an id in it, which is sent once", async () => {
    const query = { t: "{{ Date.now() }}", id: "{{ crypto.randomUUID() }}" };
    const asking = (id) => ({ steps: [shopStep(id, "GET /prices/{{ input.n }}", { params: { query } })] });
    expect(await tried(asking("old"), asking("renamed"))).toMatchObject({ state: "promoted", noise: [] });
    expect(lab.upstream.received).toHaveLength(CALLS);
  });

  test("steps made into code, which draws in another order and checks the service's echo", async () => {
    const body = { id: "{{ crypto.randomUUID() }}", at: "{{ Date.now() }}" };
    const found = await tried(
      {
        steps: [shopStep("a", "POST /orders", { params: { body } })],
        result: {
          id: "{{ steps.a.body.sent.id }}",
          ref: "{{ crypto.randomUUID() }}",
          done: "{{ Date.now() }}",
        },
      },
      code(`const [ref, id, at] = [crypto.randomUUID(), crypto.randomUUID(), Date.now()];
        const { body } = await ctx.http({ method: "POST", path: "/orders", body: { id, at } });
        return { id: body.sent.id, ref, done: at };`),
    );
    expect(found).toMatchObject({ state: "promoted", differences: [] });
  });

  test("parallel branches and nested skills that each draw an id and the time", async () => {
    const body = { k: "{{ input.k }}", ref: "{{ crypto.randomUUID().slice(0, 8) }}", at: "{{ Date.now() }}" };
    const steps = [
      shopStep("a", "GET /prices/{{ input.k }}"),
      shopStep("b", "POST /items", { depends_on: ["a"], params: { body } }),
    ];
    await lab.server.publish({ name: "add_item", approval: "none", steps, result: 1 });
    const branching = {
      ...code(`await Promise.all([1, 2, 3].map(async (k) => {
        await ctx.http({ path: "/prices/" + k });
        await ctx.http({ method: "POST", path: "/lines", body: { k, id: crypto.randomUUID().slice(9), at: Date.now() } });
        await ctx.skill("add_item", { k });
      })); return 1;`),
      capabilities: { connections: ["shop"], skills: ["add_item"] },
    };
    expect(await tried(branching, { ...branching, timeout_ms: 20_000 })).toMatchObject({
      differences: [],
      ties: CALLS,
    });
  });

  test("a move to another service, which is not undone when the old one fails", async () => {
    const pricing = (service) => ({
      steps: [shopStep("a", `GET /${service}/{{ input.n }}`), charge("{{ steps.a.body.price }}")],
      result: 1,
    });
    const rollout = await staged(pricing("retired"), pricing("prices"), "read GET shop /prices/{} (added)");
    await rollout.request("PUT", "/rollout", { share: 1 });
    await rollout.traffic(lab.agent, CALLS);
    await rollout.until(({ state }) => state === "promoted");
    await rollout.traffic(lab.agent, 2, 500);
    expect(await rollout.until(({ watch }) => watch.ties === 1)).toMatchObject({
      state: "promoted",
      watch: { needs_review: false },
    });
  });

  test("a failure that does not repeat, which is still a loss", async () => {
    const asking = (service) => ({ steps: [shopStep("a", `GET /${service}/{{ input.n }}`)], result: 1 });
    expect(await tried(asking("prices"), asking("blip"), "read GET shop /blip/{} (added)")).toMatchObject({
      state: "promoted",
      losses: 1,
      differences: [{ key: "failure (upstream)", status: "noise" }],
    });
  });
});

describe("where a service's own answer varies", () => {
  const quoting = (service, amount) => ({
    steps: [shopStep("a", `GET /${service}/{{ input.n }}`)],
    result: `Quote {{ steps.a.body.id }}: {{ steps.a.body.${amount} }} at {{ steps.a.body.at }}`,
  });
  const MIRROR = "read GET shop /mirror/{} (added)";

  test("its time and id are left out", async () => {
    const found = await tried(quoting("prices", "price"), quoting("mirror", "price"), MIRROR);
    expect(found).toMatchObject({ state: "promoted", noise: [{ key: "output" }] });
  });

  test("the text around them is not", async () => {
    const wrong = quoting("mirror", "price * (input.n == 1 ? 100 : 1)");
    expect(await tried(quoting("prices", "price"), wrong, MIRROR)).toMatchObject({
      open: ["output"],
      losses: 1,
    });
  });

  test("an amount is for a person to judge", async () => {
    const found = await tried(quoting("prices", "rate"), quoting("mirror", "rate * 100"), MIRROR);
    expect(found).toMatchObject({ state: "needs_review", concerns: [{ key: "review: noise" }] });
  });
});

test("a wrong write on a repeated input is kept, however many repeats follow", async () => {
  const charging = (amount) => ({ steps: [charge(amount)], result: 1 });
  const rollout = await staged(charging(1), charging("{{ user.id == 'rare' ? 100 : 1 }}"));
  await rollout.request("PUT", "/rollout", { share: 1 });
  await rollout.traffic(lab.agent, 1);
  await rollout.until(({ pairs }) => pairs === 1);
  await rollout.traffic(lab.agent.with({ "x-user-id": "rare" }), 1);
  for (let round = 0; round < 21; round++)
    await Promise.all(Array.from({ length: 10 }, () => lab.agent.call(rollout.name, { n: 0 })));
  await rollout.traffic(lab.agent, CALLS, 1);
  expect((await rollout.until(({ pairs }) => pairs === CALLS + 1)).state).toBe("needs_review");
});
