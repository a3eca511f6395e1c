import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { startMcpServer, type TestMcpServer } from "@/test/mcp-server";
import { CLIENT, comeBack, consent, type OauthProvider, startOauthProvider } from "@/test/oauth-provider";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { MAY_REACH } from "./provider-lines";

let server: TestServer;
let tools: TestMcpServer;
let provider: OauthProvider;
let app: TestAgent;

const user = (id) => app.with({ "x-user-id": id });
const complete = (caller, id) => caller.request("POST", `/authorizations/${id}/complete`);
const signIn = async (id, link) => complete(user(id), await comeBack(link, id));
const discovering = (auth = {}) => ({
  type: "mcp",
  url: `${provider.url}/mcp`,
  auth: { type: "oauth_user", ...auth },
});
const start = (connection, on = server) => on.admin("POST", "/authorizations", { body: { connection } });

beforeAll(async () => {
  tools = await startMcpServer([{ name: "list" }, { name: "archive" }], { sessions: true });
  [server, provider] = await Promise.all([startTestServer(), startOauthProvider(tools.url)]);
  app = await server.agent("app", { return_url: "https://app.example.com/back" });
  await server.connect("notes", discovering());
  for (const tool of ["list", "archive"])
    await server.publish({
      name: tool,
      steps: [{ id: "it", action: "mcp", connection: "notes", effect: "read", params: { tool } }],
    });
});
afterEach(() => {
  Object.assign(provider, { metadata: {}, resourceMetadata: {}, intercept: undefined });
});
afterAll(async () => {
  await server?.close();
  await Promise.all([provider?.close(), tools?.close()]);
});

test("all is found from the address, Skillyard registers once, and no two users share a session", async () => {
  const refused = await Promise.all(["ada", "bob"].map((id) => user(id).call("list")));
  expect(Object.fromEntries(new URL(refused[0].error.url).searchParams)).toMatchObject({
    resource: `${provider.url}/mcp`,
    scope: "notes:read",
  });
  await signIn("ada", refused[0].error.url);
  await signIn("bob", refused[1].error.url);
  for (const id of ["ada", "bob", "ada", "bob"])
    expect((await user(id).call("list")).status).toBe("succeeded");
  const sessions = provider.served.filter(({ session }) => session);
  expect(new Set(sessions.map(({ session }) => session)).size).toBe(2);
  expect(new Set(sessions.map(({ session, user }) => session + user)).size).toBe(2);

  server.advanceClock(2 * 3_600_000);
  expect((await user("ada").call("list")).status).toBe("succeeded");
  const { error } = await user("ada").call("archive");
  expect(new URL(error.url).searchParams.get("scope")).toBe("notes:read notes:archive");
  await signIn("ada", error.url);
  expect((await user("ada").call("archive")).status).toBe("succeeded");
  expect(provider.to("/register")).toHaveLength(1);
});

test("an operator lists and tests the server with a login of their own", async () => {
  const tested = async () => (await server.admin("POST", "/connections/notes/test", { body: {} })).body;
  expect((await server.admin("GET", "/connections/notes/tools")).body.code).toBe("login.needed_in_console");
  expect(await tested()).toMatchObject({
    ok: true,
    message: expect.stringContaining("Sign in to test it further"),
  });
  const returned = await (await fetch(await consent((await start("notes")).body.url, "admin"))).json();
  await complete({ request: server.admin }, returned.authorization);
  expect((await server.admin("GET", "/connections/notes/tools")).body.tools).toHaveLength(2);
  expect((await tested()).message).toContain("lists 2 tools");
});

test("an answer that names another issuer, or none, is refused", async () => {
  for (const change of [(query) => query.set("iss", tools.url), (query) => query.delete("iss")]) {
    const callback = await consent((await user("cy").call("list")).error.url, "cy");
    change(callback.searchParams);
    expect((await (await fetch(callback, { redirect: "manual" })).json()).code).toBe("login.wrong_issuer");
  }
});

test.each([
  [{}, { resource: "https://another.example.com/mcp" }, "describes another server"],
  [{ code_challenge_methods_supported: ["plain"] }, {}, "PKCE"],
  [{ issuer: "https://another.example.com" }, {}, "metadata cannot be used"],
  [{ authorization_endpoint: "ftp://example.com/authorize" }, {}, "not https"],
  [{ registration_endpoint: undefined }, {}, "client_id"],
])("metadata that cannot be trusted gives no link: %j %j", async (metadata, resourceMetadata, words) => {
  Object.assign(provider, { metadata, resourceMetadata });
  await server.connect("doubtful", discovering());
  expect(await start("doubtful")).toMatchObject({
    status: 502,
    body: { detail: expect.stringContaining(words) },
  });
});

test("a server on the internet cannot lead to a private address", async () => {
  const way = { reach: "public", label: "It", signal: AbortSignal.timeout(5_000) };
  const { length } = provider.received;
  for (const url of [provider.url, provider.url.replace("127.0.0.1", "localhost")])
    await expect(server.services.connections.logins.lines.send(url, {}, way)).rejects.toMatchObject({
      code: "http.private_address",
    });
  expect(provider.received).toHaveLength(length);
  expect(["10.1.2.3", "169.254.1.1", "fe80::1"].map(MAY_REACH.neighbours)).toEqual([true, false, false]);
});

test("a client's secret does not follow a server that names another provider", async () => {
  const other = await startOauthProvider();
  onTestFinished(() => other.close());
  await server.connect("own_client", discovering(CLIENT));
  expect((await start("own_client")).body.url).toContain(`client_id=${CLIENT.client_id}`);
  provider.resourceMetadata = { authorization_servers: [other.url] };
  server.advanceClock(2 * 3_600_000);
  expect((await start("own_client")).body.detail).toContain("names another provider");
});

test("a provider that reads client ID metadata documents is given Skillyard's", async () => {
  const { config } = server.services;
  Object.assign(config, { publicUrl: "https://skills.example.com" });
  onTestFinished(() => void Object.assign(config, { publicUrl: undefined }));
  provider.metadata = { client_id_metadata_document_supported: true, registration_endpoint: undefined };
  await server.connect("described", discovering());
  const query = new URL((await start("described")).body.url).searchParams;
  expect((await server.client()("GET", "/connections/described/client")).body).toMatchObject({
    client_id: query.get("client_id"),
    redirect_uris: [query.get("redirect_uri")],
  });
  expect(query.get("client_id")).toBe("https://skills.example.com/api/v1/connections/described/client");
});

const clientOf = (id, revision, options) =>
  connectMcp(server.url, app.key, revision, { headers: { "x-user-id": id }, ...options });

test("on 2026-07-28 the link is an elicitation, and the retry waits for the sign-in", async () => {
  let signingIn: Promise<unknown> | undefined;
  const answer = ({ url }) => {
    signingIn = signIn("dee", url);
    return { action: "accept" };
  };
  const client = await clientOf("dee", REVISIONS[0], { modes: { url: {} }, answer });
  expect((await client.callTool({ name: "list" })).isError).toBe(false);
  await signingIn;
  const declining = await clientOf("eve", REVISIONS[0], {
    modes: { url: {} },
    answer: () => ({ action: "decline" }),
  });
  expect((await declining.callTool({ name: "list" })).isError).toBe(true);
});

test("on 2025-11-25 it is the error that asks for a URL elicitation", async () => {
  const client = await clientOf("fay", REVISIONS[1], {
    modes: { form: {}, url: {} },
    answer: () => ({ action: "accept" }),
  });
  const error = await client.callTool({ name: "list" }).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: -32042,
    data: { elicitations: [{ mode: "url", elicitationId: expect.any(String) }] },
  });
  await signIn("fay", error.data.elicitations[0].url);
  expect((await client.callTool({ name: "list" })).isError).toBe(false);
});

test.each(REVISIONS)(
  "on %s a client that cannot open links gets an error result that has them",
  async (revision) => {
    const client = await clientOf("gus", revision, { answer: () => ({ action: "accept" }) });
    const { isError, content } = await client.callTool({ name: "list" });
    expect([isError, JSON.parse(content[0].text).error]).toMatchObject([
      true,
      { kind: "needs_authorization", links: [expect.stringContaining(`${provider.url}/authorize?`)] },
    ]);
  },
);
