import { ResourceNotFoundError } from "@modelcontextprotocol/server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { DAY_MS } from "@/lib/platform/time-range";
import { chatLab } from "@/test/chat-lab";
import { eventually } from "@/test/eventually";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { startMcpServer } from "@/test/mcp-server";
import { exportOf, startTestServer } from "@/test/server";

const PAY = "docs://pages/pay";
const OFFERS = {
  resources: [
    { uri: PAY, name: "pay" },
    { uri: "docs://all", name: "all" },
    { uri: "docs://rota", name: "rota", description: "The rota of the harbour pilots." },
  ],
  resourceTemplates: [
    { uriTemplate: "docs://pages/{id}", name: "page" },
    { uriTemplate: "disk:///{name}", name: "top" },
    { uriTemplate: "disk:///{+path}", name: "deep" },
    { uriTemplate: "pub://{folder}/{file}", name: "pub" },
  ],
  prompts: [{ name: "rota", description: "The rota of the harbour pilots." }],
  read: (uri) => {
    if (uri.includes("missing")) throw new ResourceNotFoundError(uri);
    return {
      contents: (uri.endsWith("all") ? [uri, PAY] : [uri]).map((each) => ({ uri: each, text: each })),
    };
  },
  get: () => ({ messages: [] }),
  complete: () => ["a"],
};

const lab = chatLab();
const docs = await startMcpServer([], { offers: OFFERS });
const get = async (path) => (await lab.server.admin("GET", path)).body;
const setState = (name, state) => lab.server.admin("PUT", `/skills/${name}/state`, { body: { state } });
const edit = async (name, fields) => lab.server.publish({ ...(await get(`/skills/${name}`)), ...fields });
const importAll = (name) =>
  lab.server.admin("POST", `/connections/${name}/import`, {
    body: { resources: true, prompts: true, reading: [], allowed_agents: ["lab"] },
  });
const connect = (options) => connectMcp(lab.server.url, lab.agent.key, REVISIONS[0], options);
const textAt = (client, uri) =>
  client.readResource({ uri }).then(
    ({ contents }) => contents.at(-1).text,
    (error) => (error instanceof ResourceNotFoundError ? "not found" : error.message),
  );

beforeAll(async () => {
  await lab.server.connect("docs", { type: "mcp", url: docs.url });
  await importAll("docs");
});
afterAll(() => docs.close());

test("a revoked resource comes neither in another's contents nor through a nested template", async () => {
  const params = { name: "template_page", input: { uri: "{{ input.uri }}" } };
  await lab.server.publish({ name: "open_page", steps: [{ id: "read", action: "skill", params }] });
  const [client, guest] = [await connect(), await lab.server.agent("guest")];
  const outcomes = async () => [
    await textAt(client, "docs://all"),
    await textAt(client, "docs://pages/all"),
    (await lab.agent.call("open_page", { uri: PAY })).status,
    (await guest.call("open_page", { uri: PAY })).status,
  ];
  expect(await outcomes()).toEqual([PAY, PAY, "succeeded", "succeeded"]);
  for (const access of [{ allowed_agents: [] }, { allowed_agents: ["lab"], allowed_roles: ["manager"] }]) {
    await edit("resource_pay", access);
    expect(await outcomes()).toEqual(["not found", "not found", "failed", "failed"]);
  }
  expect((await guest.call("open_page", { uri: "docs://pages/menu" })).status).toBe("succeeded");
});

test("completion does not look outside its template", async () => {
  const client = await connect();
  const complete = async (folder, value) => {
    const ref = { type: "ref/resource", uri: "pub://{folder}/{file}" };
    const params = { ref, argument: { name: "file", value }, context: { arguments: { folder } } };
    return (await client.complete(params)).completion.values;
  };
  expect([await complete("a", "."), await complete("..", ""), await complete("a", "../")]).toEqual([
    ["a"],
    [],
    [],
  ]);
});

test("a granted template works beside a wider one that is hidden, and not the reverse", async () => {
  const client = await connect();
  const both = async () => [await textAt(client, "disk:///a"), await textAt(client, "disk:///a/b")];
  await setState("template_deep", "disabled");
  expect(await both()).toEqual(["disk:///a", "not found"]);
  await setState("template_deep", "active");
  await setState("template_top", "disabled");
  expect(await both()).toEqual(["not found", "disk:///a/b"]);
});

test("a template whose variable was renamed works once the old one is archived", async () => {
  docs.offers = { ...OFFERS, resourceTemplates: [{ uriTemplate: "pub://{dir}/{file}", name: "renamed" }] };
  await importAll("docs");
  await setState("template_pub", "archived");
  expect(await textAt(await connect(), "pub://a/b")).toBe("pub://a/b");
});

test("missing addresses do not stop a template in a conversation", async () => {
  const client = await connect({ headers: { "x-conversation-id": "browsing" } });
  for (const n of [1, 2, 3, 4]) expect(await textAt(client, `docs://pages/missing${n}`)).toBe("not found");
  expect(await textAt(client, "docs://pages/menu")).toBe("docs://pages/menu");
});

test("a link to a hidden resource does not lead to another server's namesake", async () => {
  const link = { type: "resource_link", uri: "docs://rota", name: "rota" };
  const offers = {
    resources: [{ uri: link.uri, name: "twin" }],
    prompts: [{ name: "cite" }],
    read: OFFERS.read,
    get: () => ({ messages: [{ role: "user", content: link }] }),
  };
  const twin = await startMcpServer([], { offers });
  onTestFinished(() => twin.close());
  await lab.server.connect("twin", { type: "mcp", url: twin.url });
  await importAll("twin");
  await setState("resource_twin", "disabled");
  const { messages } = await (await connect()).getPrompt({ name: "cite" });
  expect(messages[0].content.uri).toBe("skillyard://twin/docs://rota");
});

test("an archived skill is exported, and is not restored over the one that took its address", async () => {
  const memo = (name) =>
    lab.server.publish({
      name,
      serve_as: { kind: "resource", address: "memo://today" },
      result: { contents: [{ uri: "memo://today", text: name }] },
    });
  await memo("a_memo");
  await setState("a_memo", "archived");
  await memo("b_memo");
  expect(await setState("a_memo", "active")).toMatchObject({
    status: 409,
    body: { code: "skill.address_taken" },
  });

  const other = await startTestServer();
  onTestFinished(() => other.close());
  await other.admin("POST", "/import?filename=skills.zip", { body: await exportOf(lab.server) });
  const client = await connectMcp(other.url, (await other.agent("any")).key, REVISIONS[0]);
  expect(await textAt(client, "memo://today")).toBe("b_memo");
  expect(other.services.catalogue.find("a_memo")).toMatchObject({
    state: "archived",
    stable: { version: "1.0.0" },
  });
});

test("they are in no chat, search, overlap, score or zombie queue, where tools like them are", async () => {
  const query = "the rota of the harbour pilots";
  const trigger = { examples: [query] };
  for (const name of ["resource_rota", "prompt_rota"]) await edit(name, { trigger });
  for (const name of ["find_rota", "show_rota"])
    await lab.server.publish({ name, description: "The rota of the harbour pilots.", trigger, result: "" });
  const client = await connect({ query: "?mode=search" });
  const use = (name, input) => client.callTool({ name, arguments: input });
  lab.model.script({ calls: [{ name: "resource_rota", arguments: {} }] }, "Done.");
  await lab.agent.request("POST", "/chat/completions", {
    body: { messages: [{ role: "user", content: query }] },
  });
  expect(lab.model.requests[1].messages.at(-1).content).toContain("not_found");
  expect((await use("execute_skill", { name: "resource_rota" })).content[0].text).toContain("not_found");
  const surfaces = {
    chat: lab.model.requests[0],
    search: (await lab.agent.request("POST", "/search", { body: { query } })).body,
    search_skill: await use("search_skill", { query }),
    nearest: (await use("execute_skill", { name: "some_rota" })).content,
    quality: await get("/quality"),
    overlap: await eventually(async () => {
      const body = await get("/overlap");
      expect(body.updating).toBe(false);
      return body;
    }),
  };
  lab.server.advanceClock(400 * DAY_MS);
  for (const [surface, shown] of Object.entries({ ...surfaces, zombies: await get("/zombies") })) {
    expect(JSON.stringify(shown), surface).toMatch(/(find|show)_rota/);
    expect(JSON.stringify(shown), surface).not.toMatch(/(resource|prompt)_rota|template_page/);
  }
});
