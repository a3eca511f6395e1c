import { expect, test } from "vitest";
import { skillLab } from "@/test/skill-lab";

const lab = skillLab();

const SECRET = { type: "string", "x-sensitive": true };
/** As they are stored, and as the log shows them. */
async function storedCalls() {
  const rows = await lab.server.services.db.call.findMany();
  return JSON.stringify([rows, await Promise.all(rows.map(({ id }) => lab.server.logged({ call_id: id })))]);
}
const publishCode = (name, body, more = {}) =>
  lab.server.publish({
    name,
    approval: "none",
    files: { "main.ts": `export async function run(input, ctx) { ${body} }` },
    ...more,
  });

test("the start of a long result is masked in the log, and whole for the caller", async () => {
  await publishCode("dossier", 'return { text: "SSN-078-05 " + "word ".repeat(4000) }', {
    output_schema: { text: SECRET },
  });
  const call = await lab.agent.call("dossier");
  expect(call.output.start).toContain("SSN-078-05");
  expect((await lab.agent.request("GET", `/calls/${call.call_id}`)).body.output).toEqual(call.output);
  expect(await storedCalls()).not.toContain("SSN-078-05");
});

test("so it is where the schema has a field of its own named start", async () => {
  await publishCode("booking", 'return { start: "noon", pin: "PIN-4711", notes: "word ".repeat(4000) }', {
    output_schema: { start: { type: "string" }, pin: SECRET, notes: { type: "string" } },
  });
  expect((await lab.agent.call("booking")).output.start).toContain("PIN-4711");
  expect(await storedCalls()).not.toContain("PIN-4711");
});

test("refused arguments stay masked once the conversation has stopped the skill", async () => {
  await publishCode("charge", "return 1", {
    input_schema: { card: { ...SECRET, required: true }, memo: { type: "string" } },
  });
  const agent = lab.agent.with({ "x-conversation-id": "stubborn" });
  const kinds = [];
  for (let n = 0; n < 4; n++) kinds.push((await agent.call("charge", { memo: "card-9911" })).error.kind);
  expect(kinds.slice(2)).toEqual(["invalid_arguments", "limit"]);
  expect(await storedCalls()).not.toContain("card-9911");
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
