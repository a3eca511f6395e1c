import { expect, test } from "vitest";
import { readAllSealed } from "@/lib/calls/sealed-values";
import { conversationScope } from "@/lib/runtime/memory";
import { skillLab } from "@/test/skill-lab";

const lab = skillLab();

const SECRET = { type: "string", "x-sensitive": true };
const storedCalls = async () => JSON.stringify(await lab.server.services.db.call.findMany());
const publishCode = (name, body, more = {}) =>
  lab.server.publish({
    name,
    approval: "none",
    files: { "main.ts": `export async function run(input, ctx) { ${body} }` },
    ...more,
  });

async function marksIn(conversationId) {
  const { services } = lab.server;
  const { callerId } = await services.db.call.findFirstOrThrow({ where: { conversationId } });
  const scope = conversationScope({ agent: { id: callerId }, userId: null, conversationId });
  const remembered = await readAllSealed(services, scope);
  return Object.fromEntries(remembered.map(([key, { sensitive }]) => [key, sensitive]));
}

test("the start of a long result is masked in the log, and whole for the caller", async () => {
  await publishCode("dossier", 'return { text: "SSN-078-05 " + "word ".repeat(4000) }', {
    output_schema: { text: SECRET },
  });
  const call = await lab.agent.call("dossier");
  expect(call.output.start).toContain("SSN-078-05");
  expect((await lab.agent.request("GET", `/calls/${call.call_id}`)).body.output).toEqual(call.output);
  expect(await storedCalls()).not.toContain("SSN-078-05");
});

test.each([
  ["cut off", '{"name":"login","input":{"password":"hunter22"'],
  ["with a broken input", '{"name":"login","input":"{\\"password\\":\\"hunter22\\""}'],
  ["with no name", '{"tool":"login","input":{"password":"hunter22"}}'],
  ["inside another", '{"name":"execute_skill","input":{"name":"login","input":{"password":"hunter22"}}}'],
])("a call of execute_skill %s logs none of its input", async (_case, text) => {
  const tool_calls = [{ id: "a", type: "function", function: { name: "execute_skill", arguments: text } }];
  const { db } = lab.server.services;
  await db.call.deleteMany();
  await lab.agent.request("POST", "/tool-calls", { body: { tool_calls } });
  expect(await db.call.findMany()).toMatchObject([{ skill: "execute_skill", status: "failed" }]);
  expect(await storedCalls()).not.toContain("hunter22");
});

test("what a call remembers or files stays masked, though only its output marks it", async () => {
  await publishCode(
    "sign_in",
    `const token = "tok-zzyzx";
     await ctx.remember("token", token);
     return { token, file: (await ctx.artifact({ name: "a.txt", content: "Use " + token })).id };`,
    { output_schema: { token: SECRET, file: { type: "string" } } },
  );
  await publishCode("recall_token", 'return ctx.recall("token")');
  await publishCode("open_file", "return ctx.extract({ artifact: input.file })", {
    input_schema: { file: { type: "string" } },
  });
  const agent = lab.agent.with({ "x-conversation-id": "signed-in" });
  const { file } = (await agent.call("sign_in")).output;
  expect((await agent.call("recall_token")).output).toBe("tok-zzyzx");
  expect(await storedCalls()).not.toContain("zzyzx");
  expect((await agent.call("read_artifact", { artifact_id: file })).output.text).toBe("Use tok-zzyzx");
  expect(await storedCalls()).not.toContain("zzyzx");
  expect((await agent.call("open_file", { file })).output).toBe("Use tok-zzyzx");
  expect(await storedCalls()).not.toContain("zzyzx");
});

test("a marked object is remembered once, however often it is recalled", async () => {
  await publishCode(
    "two_keys",
    `await ctx.recall("a"); await ctx.recall("b"); await ctx.remember("a", 1); await ctx.remember("b", 2); return 1;`,
    { input_schema: { card: { type: "object", additionalProperties: true, "x-sensitive": true } } },
  );
  const agent = lab.agent.with({ "x-conversation-id": "repeating" });
  const card = { number: "4111-2222" };
  for (let round = 0; round < 4; round++) await agent.call("two_keys", { card });
  expect(await marksIn("repeating")).toEqual({ a: [card], b: [card] });
});

test.each([
  ["few", 1, ["tok-qwxyz", "x"]],
  ["many", 300_000, [{ "tok-qwxyz": "Use tok-qwxyz" }, "tok-qwxyz"]],
])("%s late marks reach only the remembered values that hold one", async (name, length, marks) => {
  await publishCode(
    name,
    `await ctx.remember("plain", 1); await ctx.remember("note", { "tok-qwxyz": "Use tok-qwxyz" });
     return { token: "tok-qwxyz", other: "x".repeat(${length}) };`,
    { output_schema: { token: SECRET, other: SECRET } },
  );
  await lab.agent.with({ "x-conversation-id": name }).call(name);
  expect(await marksIn(name)).toEqual({ plain: [], note: marks });
});

test("the start of a value that a log line cuts off is masked", async () => {
  await publishCode("chatty", 'console.log("key", input.key); return 1;', { input_schema: { key: SECRET } });
  const call = await lab.agent.call("chatty", { key: "PRIVATE-".repeat(400) });
  expect((await lab.server.logged(call)).trace.steps[0].logs).toEqual(["key [masked]…"]);
});
