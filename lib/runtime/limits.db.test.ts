import { expect, test } from "vitest";
import { shopStep, skillLab } from "@/test/skill-lab";

const lab = skillLab(({ url }) => (url === "/hang" ? undefined : { url }));

let count = 0;
async function run(document, input = {}) {
  const name = `skill_${++count}`;
  await lab.server.publish({ name, approval: "none", ...document });
  return lab.agent.call(name, input);
}
const steps = (length, first, next) =>
  Array.from({ length }, (_, id) => ({
    id,
    action: "template",
    params: { value: id === 0 ? first : next(`{{ steps.${id - 1} }}`) },
  }));
const buried = (depth, json) => "[".repeat(depth) + json + "]".repeat(depth);
const text = "x".repeat(1_000_000);

test.each([
  ["nests ever deeper", steps(100, 1, (last) => JSON.parse(buried(80, `"${last}"`))), /nests deeper/],
  ["doubles", steps(60, "{{ input.text }}", (last) => [last, last]), /grew past/],
  ["is large at every step", steps(100, "{{ input.text }}", (last) => last), /100 MB in all/],
])("a value that %s ends the call at a limit", async (_what, steps, message) => {
  const { error } = await run({ steps, output_schema: { type: "array" } }, { text });
  expect(error).toEqual({ kind: "limit", code: expect.any(String), message: expect.stringMatching(message) });
});

test("a long list of sensitive values is masked", async () => {
  const input_schema = { codes: { type: "array", items: { type: "string", "x-sensitive": true } } };
  const codes = Array.from({ length: 150_000 }, (_, index) => `c${100_000 + index}`);
  const call = await run({ input_schema, result: "First: {{ input.codes[0] }}" }, { codes });
  expect(call.output).toBe("First: c100000");
  expect((await lab.server.logged(call)).output).toBe("[masked]");
});

test("arguments that nest too deep are refused under an idempotency key too", async () => {
  await lab.server.publish({ name: "plain", result: 1 });
  const body = `{"tool_calls":[{"id":"1","function":{"name":"plain","arguments":{"a":${buried(20_000, "")}}}}]}`;
  const answer = await lab.agent.request("POST", "/tool-calls", {
    body,
    headers: { "idempotency-key": "deep" },
  });
  expect(answer.body.calls[0].error.kind).toBe("invalid_arguments");
});

test.each([
  ["GET", /Try again/],
  ["POST", /check before you repeat/],
])("a %s that times out says what to do next", async (method, next) => {
  const request = `${method} /hang`;
  expect((await run({ steps: [shopStep("a", request, { timeout_ms: 20 })] })).error.message).toMatch(next);
  expect((await run({ steps: [shopStep("a", request)], timeout_ms: 20 })).error.message).toMatch(next);
});

test("code cannot pass a delete off as a read", async () => {
  const files = {
    "main.ts": 'export const run = (_, ctx) => ctx.http({ method: "DELETE", effect: "read" });',
  };
  const { error } = await run({ files, effect: "read", capabilities: { connections: ["shop"] } });
  expect([error.kind, lab.upstream.received]).toEqual(["denied", []]);
});

test("the ceiling holds for the default model, which no step names", async () => {
  await lab.server.connect("model", { type: "model", base_url: lab.upstream.url, model: "m" });
  const document = { name: "ask", steps: [{ id: "a", action: "llm", params: { prompt: "Hello" } }] };
  await lab.server.publish(document);
  await lab.server.admin("PATCH", "/settings/runtime", {
    body: { capability_ceiling: { connections: ["shop"] } },
  });
  expect([(await lab.agent.call("ask")).error.kind, lab.upstream.received]).toEqual(["denied", []]);
  await expect(lab.server.publish({ ...document, tags: ["new"] })).rejects.toThrow(/ceiling/);
});
