import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { expectSoon } from "@/test/eventually";
import { startMcpServer } from "@/test/mcp-server";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { skillAt } from "@/test/skill-at";

const TOKEN = "desk-token-0123456789";
const field = (description) => ({ type: "string", description });
const inputOf = (properties, required = []) => ({ type: "object", properties, required });
const said = (text, more) => () => ({ content: [{ type: "text", text }], ...more });

let server: TestServer;
let agent: TestAgent;
beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("support");
});
afterAll(() => server?.close());

async function connected(name, tools, options = {}) {
  const upstream = await startMcpServer(tools, { authorization: `Bearer ${TOKEN}`, ...options });
  onTestFinished(upstream.close);
  await server.connect(name, {
    type: "mcp",
    url: upstream.url,
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  return upstream;
}

const post = async (path, body = {}) => (await server.admin("POST", path, { body })).body;
const get = async (path) => (await server.admin("GET", path)).body;
const importReading = (name, tools) =>
  post(`/connections/${name}/import`, { reading: tools.map((tool) => tool.name), allowed_agents: ["*"] });

describe.each([false, true])("with sessions: %s", (sessions) => {
  const own = (name) => `${name}_${sessions}`;

  test("a tool's answers become outputs, its errors reach the model, and the connection's secret does not", async () => {
    const tools = [
      { name: own("structured") },
      { name: own("json"), run: said('{"id":12345678901234567890}') },
      { name: own("refusing"), run: said(`No ticket, says ${TOKEN}.`, { isError: true }) },
    ];
    await connected(own("answers"), tools, { sessions });
    expect((await importReading(own("answers"), tools)).imported).toHaveLength(3);
    expect((await agent.call(own("structured"), { a: 1 })).output).toEqual({
      tool: own("structured"),
      input: { a: 1 },
    });
    expect((await agent.call(own("json"))).output).toEqual({ id: "12345678901234567890" });
    const refused = await agent.call(own("refusing"));
    expect(refused.error).toMatchObject({ kind: "business", message: expect.stringContaining("No ticket") });
    expect(JSON.stringify(await server.logged(refused))).not.toContain(TOKEN);
  });

  test("a forgotten session is opened again, and a call whose answer was lost is not sent twice", async () => {
    const tools = [
      { name: own("steady") },
      { name: own("crashing"), run: () => new Promise(() => upstream.hangUp()) },
    ];
    const upstream = await connected(own("flaky"), tools, { sessions });
    await importReading(own("flaky"), tools);
    upstream.sessions.clear();
    expect((await agent.call(own("steady"))).status).toBe("succeeded");
    expect((await agent.call(own("crashing"))).error).toMatchObject({ kind: "upstream" });
    expect(upstream.calls.map(({ tool }) => tool)).toEqual([own("steady"), own("crashing")]);
    expect((await agent.call(own("steady"))).status).toBe("succeeded");
  });
});

test("a tool writes unless an operator says that it reads, whatever the server hints", async () => {
  const upstream = await connected("hints", [
    { name: "peek", annotations: { readOnlyHint: true } },
    { name: "wipe", annotations: { destructiveHint: true } },
  ]);
  const { imported } = await post("/connections/hints/import", {
    reading: ["wipe"],
    allowed_agents: ["support"],
  });
  expect(imported.map(({ effect }) => effect)).toEqual(["write", "destructive"]);
  expect((await agent.call("peek", {}, { dry_run: true })).writes).toMatchObject([{ action: "mcp" }]);
  const waiting = await agent.call("wipe");
  expect([waiting.status, upstream.calls]).toEqual(["awaiting_approval", []]);
  expect((await post(`/approvals/${waiting.call_id}`, { decision: "approve" })).status).toBe("succeeded");
  expect(upstream.calls).toHaveLength(1);
});

test("a write is served as harmless only while its server says so", async () => {
  const append = { name: "append", annotations: { destructiveHint: false } };
  await connected("notes", [append, { name: "rewrite" }]);
  await post("/connections/notes/import", { allowed_agents: ["support"] });
  await server.publish({
    name: "outer",
    steps: [{ id: "inner", action: "skill", params: { name: "rewrite" } }],
  });
  const hints = async () => {
    const { tools } = (await agent.request("GET", "/tools?format=mcp")).body;
    return ["append", "rewrite", "outer"].map(
      (name) => tools.find((tool) => tool.name === name).annotations.destructiveHint,
    );
  };
  expect(await hints()).toEqual([false, true, true]);
  append.annotations = {};
  await skillAt(server, "append").publish((await post("/connections/notes/refresh")).tools[0].draft);
  expect(await hints()).toEqual([true, true, true]);
});

test("an import names a default that can never be used", async () => {
  await connected("sizes", [
    { name: "resize", inputSchema: inputOf({ width: { type: "integer", default: "wide" } }) },
  ]);
  const { warnings } = await post("/connections/sizes/import", { dry_run: true });
  expect(warnings).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining("width.default") }),
  );
});

test("a tool never takes over a namesake, and importing again changes nothing", async () => {
  await server.publish({ name: "lookup", result: "ours" });
  await connected("crm", [{ name: "lookup" }, { name: "files.read {{x}}" }]);
  const first = await post("/connections/crm/import", {
    reading: ["files.read {{x}}"],
    allowed_agents: ["*"],
  });
  expect(first.imported.map(({ name }) => name)).toEqual(["crm_lookup", "files_read_x"]);
  expect((await agent.call("lookup")).output).toBe("ours");
  expect((await agent.call("files_read_x")).output.tool).toBe("files.read {{x}}");
  expect((await post("/connections/crm/import")).imported.map(({ outcome }) => outcome)).toEqual([
    "unchanged",
    "unchanged",
  ]);
});

test("a refresh goes on from an outdated draft, and loses neither it nor stable's change", async () => {
  const tool = { name: "behind", description: "Old." };
  await connected("lagging", [tool]);
  await importReading("lagging", [tool]);
  const skill = skillAt(server, "behind");
  const first = await skill.read();
  await skill.put("draft", { ...first, owner: "Ada" });
  await skill.put("stable", { ...first, timeout_ms: 5_000 });
  tool.description = "New.";
  await skill.publish((await post("/connections/lagging/refresh")).tools[0].draft);
  expect(await skill.read()).toMatchObject({ description: "New.", owner: "Ada", timeout_ms: 5_000 });
});

test("a refresh brings changes as drafts, keeps the operator's wording, and never widens access", async () => {
  const find = {
    name: "find",
    description: "Finds.",
    inputSchema: inputOf({ id: field("Id"), old: field("Old") }),
  };
  const upstream = await connected("desk", [find, { name: "close" }, { name: "gone" }, { name: "purge" }]);
  await post("/connections/desk/import", { reading: ["find", "purge"], allowed_agents: ["support"] });
  const edited = await get("/skills/find");
  edited.description = "Find one ticket by its number.";
  edited.input_schema.properties.id.description = "Such as T-12";
  await server.admin("PUT", "/skills/find?channel=stable", { body: edited });

  upstream.tools = [
    {
      ...find,
      description: "Finds tickets.",
      inputSchema: inputOf({ id: field("Id"), queue: field("Queue") }, ["id"]),
    },
    { name: "close", annotations: { readOnlyHint: true } },
    { name: "purge", annotations: { destructiveHint: true } },
    { name: "added" },
  ];
  const rows = Object.fromEntries(
    (await post("/connections/desk/refresh")).tools.map((row) => [row.tool, row]),
  );
  expect(rows).toMatchObject({
    find: {
      status: "changed",
      draft: "1.0.2",
      changes: [{ path: ["input_schema"] }],
      kept: [{ path: ["description"], theirs: "Finds tickets." }],
    },
    close: { status: "unchanged", effect: "write" },
    purge: { status: "changed", effect: "destructive" },
    gone: { status: "removed" },
    added: { status: "new" },
  });
  const draft = await get("/skills/find?channel=draft");
  expect(draft).toMatchObject({
    description: edited.description,
    allowed_agents: ["support"],
    channels: { stable: "1.0.1" },
  });
  expect(draft.input_schema).toEqual(inputOf({ id: field("Such as T-12"), queue: field("Queue") }, ["id"]));
  expect((await server.admin("GET", "/skills/added")).status).toBe(404);

  const again = await post("/connections/desk/refresh");
  expect(again.tools.filter(({ status }) => status === "changed")).toEqual([]);
  await post("/skills/find/publish", { version: "1.0.2" });
  expect((await agent.call("find", { id: "T-1", queue: "eu" })).output.input).toEqual({
    id: "T-1",
    queue: "eu",
  });
});

test("a server that refuses the login or is down gets a message that says so", async () => {
  const upstream = await connected("locked", [], { authorization: "Bearer another" });
  const refused = await server.admin("GET", "/connections/locked/tools");
  expect(refused).toMatchObject({ status: 502, body: { detail: expect.stringContaining("401") } });
  expect(refused.body.detail).not.toContain(TOKEN);
  await upstream.close();
  expect(await post("/connections/locked/test")).toMatchObject({
    ok: false,
    message: expect.stringContaining("Check that it is running"),
  });
});

test("an imported tool's next version is tried in the shadow, and its write is not sent twice", async () => {
  const upstream = await connected("shadowed", [{ name: "file_note" }]);
  await post("/connections/shadowed/import", { allowed_agents: ["*"] });
  const document = { ...(await get("/skills/file_note")), approval: "none" };
  await server.admin("PUT", "/skills/file_note?channel=stable", { body: document });
  await server.admin("PUT", "/skills/file_note?channel=staging", {
    body: { ...document, timeout_ms: 9_000 },
  });
  await server.admin("PUT", "/skills/file_note/rollout", { body: { mode: "shadow", share: 1 } });
  expect((await agent.call("file_note", { text: "a" })).status).toBe("succeeded");
  await expectSoon(() => get("/skills/file_note/rollout")).toMatchObject({ pairs: 1, ties: 1 });
  expect(upstream.calls).toHaveLength(1);
});
