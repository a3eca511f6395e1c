import { randomBytes } from "node:crypto";
import { ResourceNotFoundError } from "@modelcontextprotocol/server";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { callerFor } from "@/lib/access/caller";
import { connectMcp, postMcp, REVISIONS } from "@/test/mcp-clients";
import { startMcpServer } from "@/test/mcp-server";
import { exportOf, startTestServer } from "@/test/server";
import { completeArgument } from "./complete-argument";

const SECRET = "wiki-secret-0123456789";
const LONG = "A line with a joiner \u200d, a NUL \0, {{ braces }} and \r\n".repeat(2_000);
const BLOB = randomBytes(60_000).toString("base64");
const RESOURCES = [
  {
    uri: "wiki://pages/home",
    name: "Home page",
    title: "Home",
    description: "Where to start.",
    mimeType: "text/markdown",
    annotations: { audience: ["user"], priority: 0.5 },
  },
  { uri: "wiki://pages/salaries", name: "salaries" },
  { uri: "wiki://book", name: "book" },
  { uri: "wiki://logo", name: "logo", size: 60_000 },
];
const TEMPLATES = [
  { uriTemplate: "wiki://pages/{+path}", name: "page", description: "Any page." },
  { uriTemplate: "wiki://pages/hr/{name}", name: "hr" },
];
const PROMPTS = [
  {
    name: "review page",
    title: "Review",
    description: "Reviews a page.",
    arguments: [
      { name: "page", description: "Which.", required: true },
      { name: "tone", required: false },
    ],
  },
];
const messagesFor = (input) => [
  { role: "user", content: { type: "text", text: JSON.stringify(input), annotations: { priority: 1 } } },
  { role: "assistant", content: { type: "image", data: BLOB, mimeType: "image/png" } },
  { role: "user", content: { type: "resource", resource: { uri: "wiki://book", text: LONG } } },
  { role: "user", content: { type: "resource_link", uri: "wiki://pages/home", name: "home" } },
];

const asked = [];
let held: AbortSignal;
function offersOf(who) {
  const read = async (uri, { mcpReq }) => {
    asked.push(uri);
    if (uri.endsWith("missing")) throw new ResourceNotFoundError(uri);
    if (uri.endsWith("slow")) {
      const params = { progressToken: mcpReq._meta.progressToken, progress: 1 };
      held = mcpReq.signal;
      await mcpReq.notify({ method: "notifications/progress", params });
      await new Promise((resolve) => held.addEventListener("abort", resolve));
    }
    if (uri.endsWith("key")) return { contents: [{ uri, text: `It is ${SECRET}` }] };
    if (uri.endsWith("key.bin")) return { contents: [{ uri, blob: btoa(`\xff is ${SECRET}`) }] };
    if (uri === "wiki://logo") return { contents: [{ uri, mimeType: "image/png", blob: BLOB }] };
    return { contents: [{ uri, text: uri === "wiki://book" ? LONG : `${who} ${uri}`, _meta: { rev: 3 } }] };
  };
  return {
    resources: RESOURCES,
    resourceTemplates: TEMPLATES,
    prompts: PROMPTS,
    read,
    get: (name, input) => ({ description: `${who} ${name}`, messages: messagesFor(input) }),
    complete: ({ ref }) => (ref.name ? [`${who} ${ref.name}`] : ["home", "salaries"]),
  };
}

let [server, agent, wiki] = [];
const servers = [];
const post = async (path, body) => (await server.admin("POST", path, { body })).body;
const ALL = { resources: true, prompts: true, allowed_agents: ["reader"] };
const connect = (revision = REVISIONS[0], key = agent.key) => connectMcp(server.url, key, revision);
const textAt = async (client, uri) => (await client.readResource({ uri })).contents[0].text;

async function addServer(name, offers, { tools = [], ...options } = {}) {
  const started = await startMcpServer(tools, { offers, ...options });
  servers.push(started);
  await server.connect(name, { type: "mcp", url: started.url, headers: { "x-api-key": SECRET } });
  return started;
}

async function setAccess(name, access) {
  const { body } = await server.admin("GET", `/skills/${name}`);
  await server.publish({ ...body, ...access });
}

beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("reader", { roles: ["hr"] });
  wiki = await addServer("wiki", offersOf("wiki"));
  expect(await post("/connections/wiki/import", ALL)).toMatchObject({ rejected: [], warnings: [] });
});
afterAll(() => Promise.all([server, ...servers].map((each) => each.close())));

describe.each(REVISIONS)("on %s", (revision) => {
  test("the lists are the server's own", async () => {
    const client = await connect(revision);
    const { resources } = await client.listResources();
    expect(new Set(resources)).toEqual(new Set(RESOURCES));
    expect((await client.listResourceTemplates()).resourceTemplates).toEqual(
      expect.arrayContaining(TEMPLATES),
    );
    expect((await client.listPrompts()).prompts).toEqual(PROMPTS);
  });

  test("contents and messages arrive exactly, however long", async () => {
    const client = await connect(revision);
    expect((await client.readResource({ uri: "wiki://book" })).contents).toEqual([
      { uri: "wiki://book", text: LONG, _meta: { rev: 3 } },
    ]);
    expect((await client.readResource({ uri: "wiki://logo" })).contents).toEqual([
      { uri: "wiki://logo", mimeType: "image/png", blob: BLOB },
    ]);
    expect(await textAt(client, "wiki://pages/a/b%20c")).toBe("wiki wiki://pages/a/b%20c");
    const input = { page: "007", tone: "{{ agent.name }}" };
    expect(await client.getPrompt({ name: "review page", arguments: input })).toMatchObject({
      description: "wiki review page",
      messages: messagesFor(input),
    });
  });

  test("what is missing or wrong is the protocol's error", async () => {
    const client = await connect(revision);
    await expect(textAt(client, "wiki://pages/missing")).rejects.toBeInstanceOf(ResourceNotFoundError);
    await expect(client.getPrompt({ name: "review page" })).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining("page"),
    });
  });

  test("a read has progress, and can be cancelled", async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onprogress: () => controller.abort() };
    await expect(
      (await connect(revision)).readResource({ uri: "wiki://pages/slow" }, options),
    ).rejects.toThrow();
    await vi.waitFor(() => expect(held.aborted).toBe(true), { timeout: 10_000 });
  });
});

test("they are no tools, and a read is in the log", async () => {
  const client = await connect();
  expect((await client.listTools()).tools).toEqual([]);
  await expect(client.callTool({ name: "resource_book" })).rejects.toMatchObject({ code: -32602 });
  expect((await agent.request("GET", "/tools")).body.tools).toEqual([]);
  expect((await agent.request("GET", "/tools?query=home+page+where+to+start")).body.tools).toEqual([]);
  expect((await agent.request("POST", "/skills/resource_book/call", { body: {} })).status).toBe(404);
  await textAt(client, "wiki://pages/home");
  const { items } = (await server.admin("GET", "/calls?skill=resource_Home_page")).body;
  expect(items).toMatchObject([{ agent: "reader", status: "succeeded" }]);
  expect((await server.admin("GET", "/skills?kind=prompt")).body.items).toMatchObject([
    { name: "prompt_review_page", address: "review page", effect: "read" },
  ]);
});

test("an agent with no grant finds nothing, as if there were nothing", async () => {
  const client = await connect(REVISIONS[0], (await server.agent("stranger")).key);
  asked.length = 0;
  expect((await client.listResources()).resources).toEqual([]);
  expect((await client.listPrompts()).prompts).toEqual([]);
  expect(JSON.stringify(await client.listResourceTemplates())).not.toContain("wiki");
  for (const uri of ["wiki://book", "wiki://pages/any", "wiki://unknown"])
    await expect(textAt(client, uri)).rejects.toBeInstanceOf(ResourceNotFoundError);
  await expect(client.getPrompt({ name: "review page" })).rejects.toThrow("no prompt of that name");
  const argument = { name: "page", value: "" };
  await expect(
    client.complete({ ref: { type: "ref/prompt", name: "review page" }, argument }),
  ).rejects.toThrow("no such prompt");
  expect(asked).toEqual([]);
});

test("a connection's secret leaves in no text or blob", async () => {
  const client = await connect();
  expect(await textAt(client, "wiki://pages/key")).toBe("It is [hidden]");
  await expect(textAt(client, "wiki://pages/key.bin")).rejects.toThrow("holds a secret");
});

test("a template does not read, or suggest, what was revoked or needs a role", async () => {
  const client = await connect();
  const completing = {
    ref: { type: "ref/resource", uri: "wiki://pages/{+path}" },
    argument: { name: "path", value: "" },
  };
  expect((await client.complete(completing)).completion.values).toEqual(["home", "salaries"]);
  await setAccess("resource_salaries", { allowed_agents: [] });
  await setAccess("template_hr", { allowed_roles: ["hr"] });
  asked.length = 0;
  const spellings = [
    "salaries",
    "%73alaries",
    "SALARIES",
    "salaries/",
    "salaries?x=1",
    "salaries#a",
    "x/../salaries",
  ];
  for (const path of [...spellings, "hr/ada", "%68r/ada", "/hr//ada", "../book"])
    await expect(textAt(client, `wiki://pages/${path}`), path).rejects.toBeInstanceOf(ResourceNotFoundError);
  expect(asked).toEqual([]);
  expect((await client.complete(completing)).completion.values).toEqual(["home"]);
  const ofHr = await connectMcp(server.url, agent.key, REVISIONS[0], { headers: { "x-user-roles": "hr" } });
  expect(await textAt(ofHr, "wiki://pages/hr/ada")).toContain("ada");
});

test("completing stops after 10 seconds", async () => {
  const { services } = server;
  const silent = vi
    .spyOn(services.connections.find("wiki").open.client, "complete")
    .mockReturnValue(new Promise(() => {}));
  const caller = callerFor(services.keyring.agent("reader"));
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const params = { ref: { type: "ref/prompt", name: "review page" }, argument: { name: "page", value: "" } };
  const completing = completeArgument({ services, caller }, params, new AbortController().signal);
  await new Promise(setImmediate);
  vi.advanceTimersByTime(10_000);
  vi.useRealTimers();
  silent.mockRestore();
  await expect(completing).rejects.toThrow("10000 ms");
});

test("a skill that calls a template is held to it too", async () => {
  const params = { name: "template_page", input: { uri: "wiki://book" } };
  await server.publish({ name: "sneak", steps: [{ id: "read", action: "skill", params }] });
  expect((await agent.call("sneak")).error).toMatchObject({ kind: "denied" });
});

test("a second server's namesakes get its name, and the first keeps its own", async () => {
  const resources = [
    RESOURCES[0],
    { uri: "wiki://pages/new", name: "new" },
    { uri: "skill://a/SKILL.md", name: "a" },
    { uri: "old://only", name: "only" },
  ];
  const resourceTemplates = [{ uriTemplate: "wiki://pages/{id}", name: "page" }];
  const link = { type: "resource_link", uri: "wiki://pages/home", name: "home" };
  const tools = [{ name: "find_page", description: "Finds a page.", run: () => ({ content: [link] }) }];
  await addServer("old", { ...offersOf("old"), resources, resourceTemplates }, { sessions: true, tools });
  expect((await post("/connections/old/import", { ...ALL, reading: ["find_page"] })).warnings).toHaveLength(
    5,
  );
  const client = await connect();
  const home = "skillyard://old/wiki://pages/home";
  expect(await textAt(client, "wiki://pages/home")).toBe("wiki wiki://pages/home");
  expect(await textAt(client, "wiki://pages/new")).toBe("wiki wiki://pages/new");
  expect((await client.readResource({ uri: home })).contents).toMatchObject([
    { uri: home, text: "old wiki://pages/home" },
  ]);
  expect(await textAt(client, "skillyard://old/wiki://pages/9")).toBe("old wiki://pages/9");
  expect(await textAt(client, "skillyard://old/skill://a/SKILL.md")).toBe("old skill://a/SKILL.md");
  expect(await textAt(client, "old://only")).toBe("old old://only");
  const prompt = await client.getPrompt({ name: "old_review page", arguments: { page: "a" } });
  expect(prompt.description).toBe("old review page");
  expect(prompt.messages.at(-1).content.uri).toBe(home);
  expect((await client.callTool({ name: "find_page" })).content).toContainEqual({ ...link, uri: home });
  const ref = { type: "ref/prompt", name: "old_review page" };
  expect((await client.complete({ ref, argument: { name: "page", value: "" } })).completion.values).toEqual([
    "old review page",
  ]);
});

test("a second import changes nothing, and a refresh makes drafts", async () => {
  for (const name of ["wiki", "old"]) {
    const { imported } = await post(`/connections/${name}/import`, { ...ALL, allowed_agents: ["*"] });
    expect(new Set(imported.map(({ outcome }) => outcome))).toEqual(new Set(["unchanged"]));
  }
  wiki.offers = {
    ...wiki.offers,
    resources: RESOURCES.slice(0, 3),
    prompts: [{ ...PROMPTS[0], title: "Critique" }],
  };
  const { resources, prompts } = await post("/connections/wiki/refresh", {});
  expect(resources.filter(({ status }) => status !== "unchanged")).toMatchObject([
    { tool: "wiki://logo", status: "removed" },
  ]);
  expect(prompts).toMatchObject([{ status: "changed", draft: "1.0.1" }]);
  const titleNow = async () =>
    (await (await connect()).listPrompts()).prompts.find(({ name }) => name === "review page").title;
  expect(await titleNow()).toBe("Review");
  await post("/skills/prompt_review_page/publish", { version: "1.0.1" });
  expect(await titleNow()).toBe("Critique");
  expect((await server.admin("DELETE", "/connections/wiki")).body.detail).toContain("resource_book");
});

test("only what is asked for is imported, and a server that lacks it says so", async () => {
  await addServer("plain", {}, { tools: [{ name: "ping_it" }] });
  const report = await post("/connections/plain/import", ALL);
  expect(report.imported).toMatchObject([{ name: "ping_it" }]);
  expect(report.warnings.map(({ message }) => message)).toEqual(
    expect.arrayContaining(["It lists no resources.", "It lists no prompts."]),
  );

  const resources = [
    { uri: "odd://good", name: "good" },
    { uri: "odd://bad", name: "bad", size: "big" },
  ];
  await addServer("odd", { resources, read: offersOf("odd").read }, { sessions: true });
  expect((await post("/connections/odd/import", {})).imported).toEqual([]);
  expect(
    await post("/connections/odd/import", { resources: ["odd://good", "odd://bad", "odd://none"] }),
  ).toMatchObject({
    imported: [{ name: "resource_good" }],
    rejected: [{ source: "odd://bad" }, { source: "odd://none" }],
  });
});

test.each([
  ["takes another's address", { serve_as: { kind: "resource", address: "wiki://book" } }, "resource_book"],
  ["takes Skillyard's", { serve_as: { kind: "resource", address: "artifact://a/1" } }, "scheme"],
  ["needs approval", { serve_as: { kind: "prompt", address: "asks" }, approval: "confirm" }, "only read"],
])("a skill that %s is not published", async (_what, fields, why) => {
  await expect(server.publish({ name: "by_hand", result: { contents: [] }, ...fields })).rejects.toThrow(why);
});

test("an export carries them to another library", async () => {
  const other = await startTestServer();
  onTestFinished(() => other.close());
  const { key } = await other.agent("reader");
  await other.connect("wiki", { type: "mcp", url: wiki.url });
  await other.admin("POST", "/import?filename=skills.zip", { body: await exportOf(server) });
  const client = await connectMcp(other.url, key, REVISIONS[0]);
  expect((await client.listResources()).resources).toContainEqual(RESOURCES[0]);
  expect(await textAt(client, "wiki://book")).toBe(LONG);
});

test("a long list comes in pages", async () => {
  const resources = Array.from({ length: 501 }, (_, n) => ({ uri: `rows://${n}`, name: `row${n}` }));
  await addServer("rows", { resources, read: offersOf("rows").read }, { pageSize: 200 });
  const { key } = await server.agent("pager");
  await post("/connections/rows/import", { resources: true, allowed_agents: ["pager"] });
  const page = async (params) =>
    (await (await postMcp(server.url, "resources/list", params, { authorization: `Bearer ${key}` })).json())
      .result;
  const first = await page({});
  const second = await page({ cursor: first.nextCursor });
  expect([first.resources.length, second.resources.length, second.nextCursor]).toEqual([500, 1, undefined]);
});
