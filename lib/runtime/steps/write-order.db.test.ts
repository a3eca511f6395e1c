import { setTimeout as sleep } from "node:timers/promises";
import { beforeEach, describe, expect, test } from "vitest";
import { shopStep, skillLab } from "@/test/skill-lab";

const meeting = [];
let balance = 0;

const lab = skillLab(async ({ method, url }, response) => {
  // Answers only once two requests are open at the same time.
  if (url === "/meet") {
    return new Promise((resolve) => {
      if (meeting.push(resolve) === 2) for (const release of meeting.splice(0)) release({ met: true });
    });
  }
  if (url === "/hang") return undefined;
  if (url === "/drop") return void response.destroy();
  if (url === "/moved") return void response.writeHead(303, { location: "/status/429" }).end();
  if (url === "/slow" || (url === "/balance" && method === "POST")) await sleep(80);
  if (url === "/balance") return { balance: method === "POST" ? ++balance : balance };
  response.statusCode = Number(/^\/status\/(\d+)/.exec(url)?.[1] ?? 200);
  return { funded: false };
});

let count = 0;
async function run(document, input = {}) {
  const name = `skill_${++count}`;
  await lab.server.publish({ name, approval: "none", ...document });
  return lab.agent.call(name, input);
}
const paths = () => lab.upstream.received.map(({ url }) => url);
const nesting = (id, name) => ({ id, action: "skill", params: { name } });
const paying = (path) => ({ action: "http", connection: "shop", params: { method: "POST", path } });
const inCode = (body) => ({
  capabilities: { connections: ["shop"] },
  files: { "main.ts": `export async function pay(_params, ctx) { ${body} }` },
});
const PAY = 'await ctx.http({ method: "POST", path: "/pay" });';

describe("a write below a check that fails is never sent", () => {
  const check = [
    shopStep("account", "GET /slow"),
    {
      id: "funded",
      action: "assert",
      params: { that: "steps.account.body.funded", message: "Nothing was paid." },
    },
  ];

  test.each([
    ["from a step", shopStep("pay", "POST /pay"), {}],
    ["with a computed method", shopStep("pay", "{{input.method}} /pay"), {}],
    ["from code", { id: "pay", action: "pay" }, inCode(PAY)],
    ["from a nested skill", nesting("pay", "payer"), {}],
    ["from a fallback", shopStep("pay", "GET /status/404", { fallback: paying("/pay") }), {}],
  ])("%s", async (_case, step, more) => {
    await lab.server.publish({ name: "payer", approval: "none", steps: [shopStep("pay", "POST /pay")] });
    const { error } = await run({ steps: [...check, step], ...more }, { method: "POST" });
    expect(error).toEqual({ kind: "business", code: expect.any(String), message: "Nothing was paid." });
    expect(paths()).toEqual(["/slow"]);
  });

  test("also where it runs beside another write", async () => {
    await run({ steps: [...check, shopStep("a", "POST /a"), shopStep("b", "POST /b", { beside: ["a"] })] });
    expect(paths()).toEqual(["/slow"]);
  });
});

describe("order", () => {
  test("a write does not start once the one above it has failed", async () => {
    await run({ steps: [shopStep("debit", "POST /status/402"), shopStep("credit", "POST /credit")] });
    expect(paths()).toEqual(["/status/402"]);
  });

  test("a read sees the write above it", async () => {
    const { output } = await run({
      steps: [shopStep("add", "POST /balance"), shopStep("see", "GET /balance")],
    });
    expect(output.body).toEqual({ balance: 1 });
  });

  test("writes run side by side when one asks to", async () => {
    const steps = [shopStep("a", "POST /meet"), shopStep("b", "POST /meet", { beside: ["a"] })];
    expect((await run({ steps })).status).toBe("succeeded");
  });

  test("nested skills that only read run side by side", async () => {
    await lab.server.publish({ name: "reader", steps: [shopStep("a", "GET /meet")] });
    expect((await run({ steps: [nesting("a", "reader"), nesting("b", "reader")] })).status).toBe("succeeded");
  });

  test.each([
    [{ beside: ["x"] }, /no step .{1,2}x/],
    [{ beside: ["a"], depends_on: ["a"] }, /cannot also run beside/],
  ])("%j is refused before publishing", async (more, message) => {
    await expect(run({ steps: [shopStep("a", "POST /a"), shopStep("b", "POST /b", more)] })).rejects.toThrow(
      message,
    );
  });
});

test("code that fails waits for its write under way, so that the outcome is known", async () => {
  const code = inCode(
    `await Promise.all(["/slow", "/status/404"].map((path) => ctx.http({ method: "POST", path })));`,
  );
  const call = await run({ steps: [{ id: "a", action: "pay" }], ...code });
  const [{ children }] = (await lab.server.logged(call)).trace.steps;
  expect(children.map(({ status }) => status)).toEqual(["succeeded", "failed"]);
});

describe("a step that hangs", () => {
  const hanging = (more) => shopStep("extra", "GET /hang", more);

  test.each([
    ["optional", { optional: true }],
    ["optional, with more time than the skill has", { optional: true, timeout_ms: 60_000 }],
    ["one with a fallback", { fallback: "none" }],
  ])("leaves time for the steps after it, if it is %s", async (_case, more) => {
    const call = await run({ timeout_ms: 3_000, steps: [hanging(more), shopStep("pay", "POST /pay")] });
    expect(call.status).toBe("succeeded");
    expect(paths()).toEqual(["/hang", "/pay"]);
    expect((await lab.server.logged(call)).trace.steps[0].error.kind).toBe("timeout");
  });

  test("and is optional in a nested skill ends within the outer skill's time", async () => {
    await lab.server.publish({ name: "patient", steps: [hanging({ optional: true })], result: "done" });
    expect((await run({ timeout_ms: 3_000, steps: [nesting("a", "patient")] })).output).toBe("done");
  });
});

describe("a write that may have gone through", () => {
  const retry = { attempts: 2, backoff_ms: 1 };
  // A good answer now and then keeps the circuit breaker closed.
  beforeEach(async () => {
    await run({ steps: [shopStep("a", "GET /well")] });
    lab.upstream.received.length = 0;
  });

  test.each([
    ["POST /drop", {}, 1],
    ["POST /hang", { timeout_ms: 300 }, 1],
    ["POST /status/504", {}, 1],
    ["POST /moved", {}, 2],
    ["POST /status/429", {}, 2],
    ["PUT /drop", {}, 2],
  ])("is retried only where that is safe: %s %j makes %i requests", async (request, more, times) => {
    await run({ steps: [shopStep("a", request, { retry, ...more })] });
    expect(paths()).toHaveLength(times);
  });

  test("is retried with the same Idempotency-Key, even a random one", async () => {
    const params = { headers: { "Idempotency-Key": "{{ crypto.randomUUID() }}" } };
    await run({ steps: [shopStep("a", "POST /drop", { retry, params })] });
    const [first, second] = lab.upstream.received.map(({ headers }) => headers["idempotency-key"]);
    expect([first.length, second]).toEqual([36, first]);
  });

  test("is not repeated by a retry of the code that made it", async () => {
    const code = inCode(`${PAY} await ctx.http({ path: "/status/503" });`);
    await run({ steps: [{ id: "a", action: "pay", retry }], ...code });
    expect(paths()).toEqual(["/pay", "/status/503"]);
  });

  test.each([
    ["/drop", ["/drop"]],
    ["/status/503", ["/status/503", "/spare"]],
  ])("is not made again by a fallback: %s", async (path, sent) => {
    await run({ steps: [shopStep("a", `POST ${path}`, { fallback: paying("/spare") })] });
    expect(paths()).toEqual(sent);
  });
});
