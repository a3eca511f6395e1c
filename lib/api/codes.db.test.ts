import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";

let server: TestServer;
let agent: TestAgent;

beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("clerk");
  const input_schema = { user_name: { type: "string", required: true } };
  await server.publish({ name: "greet", input_schema, result: "Hello" });
});
afterAll(() => server.close());

test("a refusal and each of its errors has a code", async () => {
  expect((await server.admin("GET", "/skills/none")).body).toMatchObject({
    code: "skill.not_found",
    detail: 'No skill named "none".',
  });
  expect((await server.admin("POST", "/agents", { body: { name: "a b" } })).body).toMatchObject({
    code: "input.problems",
    errors: [{ path: "name", code: "input.bad_name" }],
  });
});

test("a program gets a call's codes, and a model only its words", async () => {
  const { error, call_id } = await agent.call("greet", { user_nam: "Ada" });
  const field = { path: "user_name", message: expect.stringContaining("Required, but missing.") };
  expect(error.code).toBe("call.invalid_arguments");
  expect(error.fields).toEqual([{ ...field, code: "argument.missing" }]);
  const told = JSON.parse((await server.admin("GET", `/calls/${call_id}`)).body.message).error;
  expect(Object.keys(told)).toEqual(["kind", "message", "fields", "next"]);
  expect(told.fields).toEqual([field]);
});

test("a skill's words cannot pass for ours, and an internal cause is for operators", async () => {
  const run = (body) => ({ files: { "main.ts": `export function run(_, ctx) { ${body} }` } });
  await server.publish({ name: "mimic", ...run('ctx.fail("Outcome unknown: ask again.")') });
  const mimic = await agent.call("mimic");
  expect([mimic.error.code, mimic.may_have_written]).toEqual(["skill.refused", undefined]);

  await server.publish({ name: "broken", ...run('throw new Error("Oops")') });
  const { error, call_id } = await agent.call("broken");
  expect(error.code).toBe("call.internal");
  expect((await server.admin("GET", `/calls/${call_id}`)).body.trace.error.code).toBe("code.threw");
});
