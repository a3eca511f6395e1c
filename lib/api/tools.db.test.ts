import { intersection } from "es-toolkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";

let server: TestServer;
let support: TestAgent;
let sales: TestAgent;

beforeAll(async () => {
  server = await startTestServer();
  support = await server.agent("support", { roles: ["staff", "manager"] });
  sales = await server.agent("sales");
  await server.publish({
    name: "greet",
    description: "Greet someone.",
    not_for: ["Saying goodbye"],
    instructions: "Be warm.",
    tags: ["social"],
    input_schema: { name: { type: "string", required: true }, times: { type: "integer" } },
    result: { text: "Hello, {{ input.name }}", times: "{{ input.times }}" },
    allowed_agents: ["support"],
  });
  await server.publish({ name: "payroll", result: "{{ user }}", allowed_roles: ["manager"] });
});
afterAll(() => server?.close());

const listed = async (agent, query = "") =>
  (await agent.request("GET", `/tools${query}`)).body.tools.map((tool) => tool.function.name);
const toolCall = (id, name, given) => ({ id, type: "function", function: { name, arguments: given } });

test.each([
  ["openai", { type: "function", function: { name: "greet", parameters: { required: ["name"] } } }],
  ["responses", { type: "function", name: "greet", strict: false, parameters: { type: "object" } }],
  ["anthropic", { name: "greet", input_schema: { type: "object" } }],
  ["mcp", { name: "greet", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } }],
])("lists tools for %s", async (format, shape) => {
  const { body } = await support.request("GET", `/tools?format=${format}`);
  expect(body).toMatchObject({ tools: [shape], total: 1 });
  expect(JSON.stringify(body)).toContain("Saying goodbye");
  expect(JSON.stringify(body)).not.toContain("Be warm");
});

test("a manual has the instructions and nothing of the inside", async () => {
  const { body } = await support.request("GET", "/tools/greet");
  expect(body).toMatchObject({ instructions: "Be warm.", not_for: ["Saying goodbye"] });
  expect(JSON.stringify(body)).not.toContain("Hello");
});

test("a skill that an agent may not use answers as an unknown name does", async () => {
  expect(await listed(sales)).toEqual([]);
  for (const [method, path] of [
    ["POST", "/skills/NAME/call"],
    ["GET", "/tools/NAME"],
  ]) {
    const hidden = await sales.request(method, path.replace("NAME", "greet"));
    expect(hidden.status).toBe(404);
    expect(hidden.body).toEqual((await sales.request(method, path.replace("NAME", "nothing"))).body);
  }
  const { body } = await sales.request("POST", "/tool-calls", {
    body: { tool_calls: [toolCall("1", "gret", "{}")] },
  });
  expect(body.messages[0].content).not.toContain("greet");
});

test("only roles that the agent was given count", async () => {
  const headers = { "x-user-id": "u1", "x-user-roles": "manager, root" };
  expect(await listed(support.with(headers))).toEqual(["greet", "payroll"]);
  expect(await listed(support.with(headers), "?tags=social")).toEqual(["greet"]);
  expect((await support.with(headers).call("payroll")).output).toEqual({ id: "u1", roles: ["manager"] });
  expect((await sales.with(headers).call("payroll")).status).toBe(404);
});

test("the next request sees an edit, a disabling and its undoing", async () => {
  await server.publish({ name: "moving", result: 1 });
  await server.publish({ name: "moving", result: 2 });
  await server.admin("PUT", "/skills/moving", { body: { description: "A draft.", result: 3 } });
  expect(await sales.call("moving")).toMatchObject({ output: 2, version: "1.0.1" });
  for (const [state, tools] of [
    ["disabled", []],
    ["active", ["moving"]],
    ["archived", []],
  ]) {
    await server.admin("PUT", "/skills/moving/state", { body: { state } });
    expect(await listed(sales)).toEqual(tools);
  }
});

test("every tool call gets a message and a call, in order", async () => {
  const tool_calls = [
    toolCall("a", "greet", '{"name":"Ada","times":"3"}'),
    toolCall("b", "gret", "{}"),
    toolCall("c", "greet", '{"name":'),
    toolCall("d", "greet", ""),
  ];
  const { status, body } = await support.request("POST", "/tool-calls", { body: { tool_calls } });
  expect(status).toBe(200);
  expect(body.messages.map((message) => message.tool_call_id)).toEqual(["a", "b", "c", "d"]);
  expect(JSON.parse(body.messages[0].content)).toEqual({ text: "Hello, Ada", times: 3 });
  expect(body.calls.map(({ error }) => error?.kind)).toEqual([
    undefined,
    "not_found",
    "invalid_arguments",
    "invalid_arguments",
  ]);
  expect(body.messages[1].content).toContain("greet");
  expect(body.calls[3].error.fields[0].path).toBe("name");
  expect((await server.logged(body.calls[0])).trace.repairs).toMatchObject([
    { path: "times", from: "3", to: 3 },
  ]);
});

test("a call belongs to its agent and user, and only an operator gets the trace", async () => {
  const ada = support.with({ "x-user-id": "ada" });
  const call = await ada.call("greet", { name: "x" });
  const path = `/calls/${call.call_id}`;
  const own = (await ada.request("GET", path)).body;
  expect(own).toMatchObject(call);
  expect(own.trace).toBeUndefined();
  for (const other of [support, sales.with({ "x-user-id": "ada" }), support.with({ "x-user-id": "bo" })]) {
    expect((await other.request("GET", path)).status).toBe(404);
  }
  expect((await ada.request("GET", "/calls/not-an-id")).status).toBe(404);
});

test("an instruction skill answers with its instructions, and its files can be read", async () => {
  await server.publish({ name: "guide", instructions: "See notes.md.", files: { "notes.md": "one\ntwo\n" } });
  expect((await sales.call("guide")).output).toEqual({ instructions: "See notes.md.", files: ["notes.md"] });
  const read = await sales.call("read_skill_file", { name: "guide", path: "notes.md", start_line: 2 });
  expect(read.output.text).toBe("two\n");
  await server.publish({ name: "coded", files: { "main.ts": "export const run = () => 1;" } });
  expect((await sales.call("read_skill_file", { name: "coded", path: "main.ts" })).error.kind).toBe(
    "not_found",
  );
});

test("an agent's rate limit refuses with Retry-After, however the calls race, until the minute is over", async () => {
  await server.publish({ name: "cheap", result: 1 });
  const hasty = await server.agent("hasty", { rate_limit_per_minute: 3 });
  const answers = await Promise.all(
    Array.from({ length: 8 }, () => hasty.request("POST", "/skills/cheap/call")),
  );
  expect(answers.filter(({ status }) => status === 200)).toHaveLength(3);
  expect(Number(answers.find(({ status }) => status === 429).headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await sales.call("cheap")).status).toBe("succeeded");
  server.advanceClock(61_000);
  expect((await hasty.call("cheap")).status).toBe("succeeded");
});

test("a plain call reads nothing from the database, and is in it once answered", async () => {
  const { pool, db, changes } = server.services;
  await changes.stop();
  const { query } = pool;
  const rounds = [];
  pool.query = (statement, ...rest) => {
    rounds.at(-1).push(statement.name ?? statement.text ?? statement);
    return query.call(pool, statement, ...rest);
  };
  const ids = [];
  for (let round = 0; round < 8; round++) {
    rounds.push([]);
    ids.push((await support.call("greet", { name: "x" })).call_id);
  }
  pool.query = query;
  // Background work runs beside some of the calls. What a call itself sends is beside them all.
  expect(rounds.reduce((common, round) => intersection(common, round))).toEqual(["write_calls"]);
  expect(rounds.flat().filter((text) => text === "write_calls")).toHaveLength(8);
  expect(await db.call.count({ where: { id: { in: ids } } })).toBe(8);
});
