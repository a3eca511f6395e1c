import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { signedInId } from "@/lib/access/header-text";
import { actorOf } from "@/lib/access/users/user";
import { suggestConnection } from "@/lib/formats/openapi/suggest-connection";
import { restoreAll } from "@/lib/platform/backup/restore-all";
import { writeBackup } from "@/lib/platform/backup/write-backup";
import { ownMigrations } from "@/lib/platform/database/open-database";
import { runByHand } from "@/lib/playground/run-by-hand";
import { sendMessage } from "@/lib/playground/send-message";
import { decideApproval } from "@/lib/runtime/approvals/decide-approval";
import { eventually } from "@/test/eventually";
import {
  CLIENT,
  comeBack,
  consent,
  type OauthProvider,
  redirectOf,
  startOauthProvider,
} from "@/test/oauth-provider";
import { openTestPlatform } from "@/test/platform";
import { pythonSkill } from "@/test/python-skill";
import { rolloutOf } from "@/test/rollouts";
import { startScriptedModel } from "@/test/scripted-model";
import { exportOf, startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { completeMyLogin, startMyLogin } from "./own-logins";
import { COMPLETION_MS, LINK_MS } from "./pending";
import { LOGIN_RATES } from "./rate-limits";
import { renewLogin } from "./renew-login";
import { storeKey } from "./store-key";
import { readLogin } from "./stored-login";

const RETURN_URL = "https://app.example.com/back?tab=a%20b";
const OPERATOR = { email: "olga@example.com", role: "admin", password: "an operator's password" };
const HOUR_MS = 3_600_000;

let server: TestServer;
let provider: OauthProvider;
let app: TestAgent;

const http = (id, connection, path, method = "GET") => ({
  id,
  action: "http",
  connection,
  params: { method, path },
});
const user = (id, agent = app) => agent.with({ "x-user-id": id });
const complete = (caller, id) => caller.request("POST", `/authorizations/${id}/complete`);
const linkOf = async (caller, connection = "notes") =>
  (await caller.request("POST", "/authorizations", { body: { connection } })).body.url;

async function signedIn(id, connection = "notes") {
  const caller = user(id);
  const { status, body } = await complete(caller, await comeBack(await linkOf(caller, connection), id));
  expect(status, JSON.stringify(body)).toBe(200);
  return caller;
}

async function connect(name, settings) {
  await server.connect(name, settings);
  await server.publish({
    name: `read_${name}`,
    steps: [http("me", name, "/me")],
    result: "{{ steps.me.body }}",
  });
}

beforeAll(async () => {
  [server, provider] = await Promise.all([startTestServer(), startOauthProvider()]);
  app = await server.agent("app", { return_url: RETURN_URL, confirms_for_itself: true });
  await connect("notes", provider.settings({ revocation_url: `${provider.url}/revoke` }));
  await connect("files", provider.settings());
  await server.connect("audit", {
    type: "http",
    base_url: `${provider.url}/api`,
    headers: { "x-api-key": "shared-key" },
  });
  provider.access.set("shared-key", { user: "shared", client: "", scopes: [], resource: null });
  await server.publish({
    name: "log_and_read",
    steps: [
      http("log", "audit", "/log", "POST"),
      http("me", "notes", "/me"),
      { id: "nested", action: "skill", params: { name: "read_files", input: {} } },
    ],
  });
});
afterEach(() => {
  Object.assign(provider, { intercept: undefined, reshape: (tokens) => tokens, refreshes: 0 });
  provider.served.length = 0;
});
afterAll(() => Promise.all([server?.close(), provider?.close()]));

test("two users sign in, each call goes out as its own user, and no token is kept in clear", async () => {
  const ada = user("ada");
  const refused = await ada.call("read_notes");
  expect(refused).toMatchObject({
    status: "failed",
    error: { kind: "needs_authorization", connections: ["notes"] },
  });
  const link = new URL(refused.error.url);
  expect(link.origin + link.pathname).toBe(`${provider.url}/authorize`);
  expect(Object.fromEntries(link.searchParams)).toMatchObject({
    client_id: CLIENT.client_id,
    scope: "notes:read",
    code_challenge_method: "S256",
    redirect_uri: `${server.url}/api/v1/connections/notes/callback`,
  });
  expect((await ada.call("read_notes")).error.url).toBe(link.href);

  const back = await redirectOf(await consent(link.href, "ada"));
  const id = back.searchParams.get("authorization");
  expect(back.href).toBe(`${RETURN_URL}&authorization=${id}`);
  expect((await complete(ada, id)).body).toMatchObject({ connection: "notes", agent: "app", user_id: "ada" });
  expect((await complete(ada, id)).body.code).toBe("login.no_authorization");

  const bob = await signedIn("bob");
  const outputs = await Promise.all(
    [ada, bob, ada].map(async (each) => (await each.call("read_notes")).output),
  );
  expect(outputs).toEqual(["ada", "bob", "ada"].map((name) => ({ user: name, given: "Bearer [hidden]" })));

  const { pool } = server.services;
  const tables = await pool.query("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()");
  let stored =
    Buffer.from(await exportOf(server)).toString("latin1") + JSON.stringify(await server.logged(refused));
  for (const { tablename } of tables.rows)
    stored += JSON.stringify((await pool.query(`SELECT * FROM "${tablename}"`)).rows);
  const secrets = [...provider.issued, CLIENT.client_secret, link.searchParams.get("state"), id];
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
});

test("a login belongs to one agent, and the console's to nobody who is named in a header", async () => {
  await signedIn("cy");
  const other = await server.agent("other", { return_url: RETURN_URL });
  expect((await user("cy", other).call("read_notes")).error.kind).toBe("needs_authorization");
  expect((await user("cy", other).request("GET", "/logins")).body.items).toEqual([]);

  const { token } = (await server.admin("POST", "/tokens", { body: { name: "cy", role: "operator" } })).body;
  const operator = { request: server.client(token) };
  const tried = async () => (await operator.request("POST", "/skills/read_notes/try", { body: {} })).body;
  const returned = await (await fetch(await consent((await tried()).error.url, "operator"))).json();
  expect((await complete(operator, returned.authorization)).body).toMatchObject({
    agent: null,
    user_id: "cy",
  });
  expect((await tried()).output.user).toBe("operator");
  expect((await user("cy").call("read_notes")).output.user).toBe("cy");
});

test("the playground has its operator's own login, also for a call that waited for approval", async () => {
  await server.publish({ name: "add_note", steps: [http("add", "notes", "/notes", "POST")] });
  const agent = await server.agent("played", { return_url: RETURN_URL });
  await complete(
    user(OPERATOR.email, agent),
    await comeBack(await linkOf(user(OPERATOR.email, agent)), "namesake"),
  );
  await server.admin("POST", "/users", { body: OPERATOR });
  const { services } = server;
  const actor = actorOf((await server.admin("GET", "/users")).body.items[0]);
  const { id } = await (await sendMessage(services, actor, { agent: "played", message: "Add a note" }))();
  const run = () => runByHand(services, actor, { id, skill: "add_note", input: {}, dry_run: false });
  expect((await run()).error.kind).toBe("needs_authorization");
  const { url } = await startMyLogin(services, actor, { connection: "notes", agent: "played" });
  await completeMyLogin(services, actor, { id: await comeBack(url, "olga") });
  await decideApproval(services, actor, { call_id: (await run()).call_id, decision: "approve" });
  await eventually(() => expect(provider.served).toMatchObject([{ user: "olga", method: "POST" }]));
});

test("a link that is sent on gives its sender nothing", async () => {
  const sender = user("mallory");
  const link = await linkOf(sender);
  const callback = await consent(link, "victim");
  const id = (await redirectOf(callback)).searchParams.get("authorization");
  expect((await complete(sender, new URL(link).searchParams.get("state"))).status).toBe(404);
  expect((await (await fetch(callback, { redirect: "manual" })).json()).code).toBe("login.bad_state");
  expect((await complete(user("mallory", await server.agent("third")), id)).status).toBe(404);
  expect((await complete(app, id)).body.errors).toMatchObject([{ path: "X-User-Id" }]);

  expect(await complete(user("victim"), id)).toMatchObject({
    status: 403,
    body: { code: "login.other_user" },
  });
  expect((await complete(sender, id)).status).toBe(404);
  for (const each of [sender, user("victim")])
    expect((await each.call("read_notes")).error.kind).toBe("needs_authorization");
  expect([...provider.access.values()].map((grant) => grant.user)).not.toContain("victim");
});

test("every login is asked for before any write or approval, and the same Idempotency-Key then runs", async () => {
  const dee = user("dee").with({ "idempotency-key": "once", "x-conversation-id": "c" });
  for (let tries = 0; tries < 4; tries++) await dee.call("log_and_read");
  const { error, may_have_written } = await dee.call("log_and_read");
  expect(error.links.map(({ connection }) => connection)).toEqual(["notes", "files"]);
  expect([may_have_written, provider.served]).toEqual([undefined, []]);
  for (const { url } of error.links) await complete(dee, await comeBack(url, "dee"));
  const done = await dee.call("log_and_read");
  expect(done.status).toBe("succeeded");
  expect((await dee.call("log_and_read")).call_id).toBe(done.call_id);
  expect(provider.served.filter(({ method }) => method === "POST")).toHaveLength(1);

  const asking = user("eve", await server.agent("asking", { return_url: RETURN_URL }));
  const first = await asking.call("log_and_read");
  expect([first.error.kind, first.approval]).toEqual(["needs_authorization", undefined]);
  for (const { url } of first.error.links) await complete(asking, await comeBack(url, "eve"));
  const waiting = await asking.call("log_and_read");
  await asking.request("DELETE", `/logins/${(await asking.request("GET", "/logins")).body.items[0].id}`);
  provider.served.length = 0;
  const confirmed = await asking.request("POST", `/calls/${waiting.call_id}/confirm`, {
    body: { decision: "approve" },
  });
  expect(confirmed.body.error).toMatchObject({
    kind: "needs_authorization",
    url: expect.stringContaining(provider.url),
  });
  expect(provider.served).toEqual([]);
});

test("a call with no user, or an agent with no return_url, is told what is missing", async () => {
  expect((await app.call("read_notes")).error).toMatchObject({ kind: "denied", code: "login.needs_user" });
  const { error } = await user("ada", await server.agent("nowhere")).call("read_notes");
  expect([error.kind, error.url]).toEqual(["needs_authorization", undefined]);
  expect(error.message).toContain("return_url");
  for (const return_url of [
    "javascript:alert(1)",
    "/back",
    "https://a:b@example.com/",
    "https://example.com/#x",
  ])
    expect((await server.admin("PATCH", "/agents/app", { body: { return_url } })).body.errors).toMatchObject([
      { code: "agent.bad_return_url" },
    ]);
});

test("a bad state, redirect address or code, a refusal to consent and a late return each get their own answer", async () => {
  const fay = user("fay");
  const changed = async (change) => {
    const callback = await consent(await linkOf(fay), "fay");
    change(callback);
    return fetch(callback, { redirect: "manual" });
  };
  const codeOf = async (change) => (await (await changed(change)).json()).code;
  expect(await codeOf((url) => url.searchParams.set("state", "\0"))).toBe("login.bad_state");
  expect(await codeOf((url) => url.searchParams.delete("state"))).toBe("login.bad_state");
  expect(await codeOf((url) => url.searchParams.delete("code"))).toBe("login.no_code");
  expect(
    await codeOf((url) => Object.assign(url, { pathname: url.pathname.replace("notes", "files") })),
  ).toBe("login.wrong_redirect");
  const page = await fetch(`${server.url}/api/v1/connections/notes/callback?state=x`, {
    headers: { accept: "text/html" },
  });
  expect([page.status, await page.text()]).toEqual([
    400,
    expect.stringContaining("<p>This sign-in is not known"),
  ]);

  const forged = (await changed((url) => url.searchParams.set("code", "made-up-code"))).headers.get(
    "location",
  );
  const { body } = await complete(fay, new URL(forged).searchParams.get("authorization"));
  expect(body).toMatchObject({
    code: "login.bad_code",
    detail: expect.stringContaining("invalid_grant: Not [hidden]"),
  });
  expect((await complete(fay, await comeBack(await linkOf(fay), ""))).body.code).toBe("login.declined");

  expect(await codeOf(() => server.advanceClock(LINK_MS))).toBe("login.link_expired");
  const id = await comeBack(await linkOf(fay), "fay");
  server.advanceClock(COMPLETION_MS);
  expect((await complete(fay, id)).body.code).toMatch(/login.(link_expired|no_authorization)/);
  expect((await fay.request("GET", "/logins")).body.items).toEqual([]);
});

test("a token is refreshed once, by calls at once and by replicas at once", async () => {
  const gus = await signedIn("gus");
  server.advanceClock(HOUR_MS);
  const calls = await Promise.all(Array.from({ length: 8 }, () => gus.call("read_notes")));
  expect([new Set(calls.map(({ output }) => output.user)), provider.refreshes]).toEqual([
    new Set(["gus"]),
    1,
  ]);

  // These share nothing but the database, as replicas do.
  const { services } = server;
  const personal = services.connections.personal("notes");
  const stale = await readLogin(services, personal, {
    id: (await gus.request("GET", "/logins")).body.items[0].id,
  });
  const renewed = await Promise.all(
    [1, 2, 3].map(() => renewLogin(services, services.connections.logins.lines, personal, stale)),
  );
  expect([new Set(renewed.map(({ accessToken }) => accessToken)).size, provider.refreshes]).toEqual([1, 2]);
  await server.restart();
  server.advanceClock(HOUR_MS);
  expect((await gus.call("read_notes")).output.user).toBe("gus");
});

test("a provider that is away, or a wrong client secret, signs nobody out, and an ended grant does before any write", async () => {
  const hal = await signedIn("hal");
  await signedIn("hal", "files");
  server.advanceClock(HOUR_MS);
  provider.intercept = ({ url }) => (url === "/token" ? 503 : undefined);
  expect((await hal.call("log_and_read")).error).toMatchObject({
    kind: "upstream",
    code: "login.provider_away",
  });
  provider.intercept = undefined;
  await server.connect("files", provider.settings({ client_secret: "a-slip-of-the-hand" }));
  expect((await hal.call("read_files")).error.code).toBe("login.not_renewed");
  await server.connect("files", provider.settings());
  expect(provider.served).toEqual([]);
  expect((await hal.call("read_files")).output.user).toBe("hal");

  provider.endGrantsOf("hal");
  expect((await hal.call("read_files")).error).toMatchObject({
    kind: "needs_authorization",
    url: expect.any(String),
  });
  server.advanceClock(HOUR_MS);
  provider.served.length = 0;
  expect((await hal.call("log_and_read")).error.connections).toEqual(["notes", "files"]);
  expect(provider.served).toEqual([]);
});

test("users and admins see and revoke logins, and one that is revoked during a refresh stays revoked", async () => {
  const [ivy, jo] = [await signedIn("ivy"), await signedIn("jo")];
  const [own] = (await ivy.request("GET", "/logins")).body.items;
  expect((await jo.request("DELETE", `/logins/${own.id}`)).status).toBe(404);
  expect((await ivy.request("DELETE", `/logins/${own.id}`)).body.revoked_at_provider).toBe(true);
  expect([...provider.access.values()].find((grant) => grant.user === "ivy").isOver).toBe(true);
  expect((await ivy.call("read_notes")).error.kind).toBe("needs_authorization");

  const { items, total } = (await server.admin("GET", "/connections/notes/logins?agent=app&user_id=jo")).body;
  expect([total, items]).toMatchObject([1, [{ user_id: "jo", kind: "oauth", scopes: ["notes:read"] }]]);
  server.advanceClock(HOUR_MS);
  provider.intercept = async ({ url }) => {
    if (url !== "/token") return;
    await server.admin("DELETE", `/connections/notes/logins/${items[0].id}`);
    return { access_token: "issued-too-late" };
  };
  expect((await jo.call("read_notes")).error.kind).toBe("needs_authorization");
  expect((await jo.request("GET", "/logins")).body.items).toEqual([]);
  const audited = (await server.admin("GET", "/audit?subject=notes&limit=2")).body.items;
  expect(audited.map(({ action }) => action)).toEqual([
    "connection.login_revoked",
    "connection.login_revoked",
  ]);
});

test("a person who signed in to an MCP client is found and audited by their plain address", async () => {
  const { services } = server;
  const email = "zoe@example.com";
  await server.admin("POST", "/users", { body: { ...OPERATOR, email } });
  const { id: accountId } = await services.db.user.findFirstOrThrow({ where: { email } });
  const holder = { agent: services.keyring.agent("app"), userId: signedInId(email), accountId };
  await storeKey(services, services.connections.personal("files"), holder, "zoe-own-key");
  const { items } = (await server.admin("GET", `/connections/files/logins?user_id=${email}`)).body;
  expect(items).toMatchObject([{ user_id: email }]);
  const where = { action: "connection.login_added", actorName: email };
  expect(await services.db.auditEvent.count({ where })).toBe(1);
});

test("a new address or client ends the logins and the sign-ins under way, and more scopes ask again", async () => {
  const settings = provider.settings();
  await connect("moving", settings);
  const kim = await signedIn("kim", "moving");
  await server.connect("moving", provider.settings({ scopes: ["notes:read", "more"] }));
  expect(new URL((await kim.call("read_moving")).error.url).searchParams.get("scope")).toBe(
    "notes:read more",
  );
  await server.connect("moving", { ...settings, headers: { "x-version": "2" } });
  expect((await kim.call("read_moving")).output.user).toBe("kim");

  const elsewhere = provider.url.replace("127.0.0.1", "localhost");
  for (const changed of [
    { ...settings, base_url: `${elsewhere}/api` },
    provider.settings({ token_url: `${elsewhere}/token` }),
    provider.settings({ client_id: "another" }),
  ]) {
    await signedIn("kim", "moving");
    const id = await comeBack(await linkOf(kim, "moving"), "kim");
    await server.connect("moving", changed);
    expect((await complete(kim, id)).body.code).toBe("login.connection_changed");
    await server.connect("moving", settings);
    expect((await kim.call("read_moving")).error.kind).toBe("needs_authorization");
  }
  for (const field of ["token_url", "revocation_url"]) {
    const body = provider.settings({ [field]: `${elsewhere}/x`, client_secret: "[hidden]" });
    expect((await server.admin("PUT", "/connections/moving", { body })).body.errors).toMatchObject([
      { code: "secret.token_host_changed" },
    ]);
  }
});

test("a personal key stands in for a sign-in, or is a connection's only login", async () => {
  await connect("keyed", {
    type: "http",
    base_url: `${provider.url}/api`,
    auth: { type: "user_key", header: "X-Api-Key" },
  });
  provider.access.set("lee-own-key", { user: "lee", client: "", scopes: [], resource: null });
  const lee = user("lee");
  const store = (connection, key = "lee-own-key") =>
    lee.request("POST", "/logins", { body: { connection, key } });
  expect((await lee.call("read_keyed")).error.url).toBe(`${RETURN_URL}&personal_key=keyed`);
  expect((await store("keyed", "a\r\nb: cdefgh")).body.errors).toMatchObject([{ code: "login.bad_key" }]);
  await server.connect("unused", provider.settings());
  for (const name of ["audit", "unused"])
    expect((await store(name)).body.code).toBe("login.no_such_connection");
  for (const name of ["keyed", "notes"]) expect((await store(name)).body).toMatchObject({ kind: "key" });
  expect((await lee.call("read_keyed")).output).toEqual({ user: "lee", given: "[hidden]" });
  expect((await lee.call("read_notes")).output).toEqual({ user: "lee", given: "Bearer [hidden]" });
  provider.endGrantsOf("lee");
  expect((await lee.call("read_keyed")).error.kind).toBe("needs_authorization");
});

test("a demand for more scopes stops that skill alone, before its write the second time, until they are granted", async () => {
  const steps = [http("log", "audit", "/log", "POST"), http("archive", "notes", "/archive", "POST")];
  await server.publish({ name: "log_and_archive", steps });
  const max = await signedIn("max");
  expect(await max.call("log_and_archive")).toMatchObject({
    error: { kind: "needs_authorization" },
    may_have_written: true,
  });
  const { error } = await max.call("log_and_archive");
  expect(provider.served).toHaveLength(1);
  expect((await max.call("read_notes")).status).toBe("succeeded");
  expect(new URL(error.url).searchParams.get("scope")).toBe("notes:read notes:archive");
  await complete(max, await comeBack(error.url, "max"));
  expect((await max.call("log_and_archive")).status).toBe("succeeded");
});

test("one user's spent quota does not pause the connection for the others", async () => {
  await server.publish({ name: "busy", steps: [http("busy", "notes", "/busy")] });
  const [ned, oli] = [await signedIn("ned"), await signedIn("oli")];
  await Promise.all(Array.from({ length: 12 }, () => ned.call("busy")));
  expect((await oli.call("read_notes")).output.user).toBe("oli");
});

test.each([
  ["github", {}, "https://github.com/login/oauth/authorize", { scope: "a b" }],
  ["google", {}, "https://accounts.google.com/o/oauth2/v2/auth", { access_type: "offline" }],
  ["slack", {}, "https://slack.com/oauth/v2/authorize", { user_scope: "a,b" }],
  [
    "microsoft",
    { tenant: "acme.com" },
    "https://login.microsoftonline.com/acme.com/oauth2/v2.0/authorize",
    { scope: "a b offline_access" },
  ],
])("the preset %s makes its provider's link", async (preset, more, address, params) => {
  await connect(preset, {
    ...provider.settings(),
    auth: { type: "oauth_user", preset, scopes: ["a", "b"], ...CLIENT, ...more },
  });
  const link = new URL(await linkOf(user("pat"), preset));
  expect([link.origin + link.pathname, Object.fromEntries(link.searchParams)]).toMatchObject([
    address,
    params,
  ]);
});

test("answers as Slack, GitHub and Google give them are understood", async () => {
  await connect("chat", provider.settings({ preset: "slack" }));
  provider.reshape = (tokens) => ({
    ok: true,
    access_token: "a-bot",
    authed_user: { ...tokens, token_type: "user" },
  });
  const quin = await signedIn("quin", "chat");
  const first = provider.issued.at(-2);
  provider.intercept = ({ headers }) =>
    headers.authorization === `Bearer ${first}` && { ok: false, error: "token_expired" };
  provider.reshape = (tokens) => ({ ...tokens, id_token: "of.another.issuer", scope: ["a"] });
  expect([(await quin.call("read_chat")).output.user, provider.refreshes]).toEqual(["quin", 1]);
  server.advanceClock(HOUR_MS);
  provider.intercept = ({ url }) => url === "/token" && { error: "bad_refresh_token" };
  expect((await quin.call("read_chat")).error.kind).toBe("needs_authorization");
});

test("a chat gives the link to the model and to the program, and a private skill's call keeps its kind", async () => {
  const model = await startScriptedModel();
  onTestFinished(() => model.close());
  await server.connect("model", model.settings);
  await server.publish({
    name: "private_note",
    input_schema: { pin: { type: "string", sensitive: true } },
    steps: [http("me", "notes", "/me")],
  });
  model.script({ calls: [{ name: "private_note", arguments: { pin: "1234" } }] }, "Sign in first.");
  const body = { messages: [{ role: "user", content: "Read my private note." }] };
  const { skillyard } = (await user("uma").request("POST", "/chat/completions", { body })).body;
  expect(JSON.parse(model.requests.at(-1).messages.at(-1).content).error.links).toEqual([
    skillyard.logins[0].url,
  ]);
  const { error } = await server.logged({ call_id: skillyard.call_ids[0] });
  expect([error.kind, error.connections, error.url]).toEqual(["needs_authorization", ["notes"], undefined]);
});

test("a chat that broke off after asking for a login makes its write when it is resent", async () => {
  const model = await startScriptedModel();
  onTestFinished(() => model.close());
  await server.connect("model", model.settings);
  await server.publish({ name: "jot", steps: [http("add", "notes", "/notes", "POST")] });
  const body = { messages: [{ role: "user", content: "Jot it down." }] };
  const send = () => user("una").request("POST", "/chat/completions", { body });
  const jots = { calls: [{ name: "jot" }] };
  model.script(jots, { error: { status: 400 } });
  expect((await send()).status).not.toBe(200);
  await signedIn("una");
  model.script(jots, "Done.");
  await send();
  expect(provider.served).toMatchObject([{ user: "una", method: "POST" }]);
});

test("Python's own requests go out as the user, and it sees no token", async () => {
  const source = `
    import json
    from urllib.request import urlopen
    def run(params, context):
        body = json.load(urlopen("${provider.url}/api/me"))
        return {"user": body["user"], "backwards": body["given"][::-1]}`;
  await server.publish(pythonSkill("from_python", source, { capabilities: { connections: ["notes"] } }));
  expect((await user("vic").call("from_python")).error.kind).toBe("needs_authorization");
  expect((await (await signedIn("vic")).call("from_python")).output).toEqual({
    user: "vic",
    backwards: "]neddih[ reraeB",
  });
}, 60_000);

test("a shadow run has the recording, and never the user's login", async () => {
  const input_schema = { n: { type: "integer" } };
  const reading = (path) => ({
    input_schema,
    steps: [http("note", "notes", path)],
    result: "{{ steps.note.body }}",
  });
  await server.publish({ name: "shadowed", ...reading("/notes/{{ input.n }}") });
  const wes = await signedIn("wes");
  const rollout = rolloutOf(server, "shadowed");
  await rollout.stage(reading("/notes/9{{ input.n }}"));
  await rollout.traffic(wes, 1);
  await eventually(async () => expect(await server.services.db.rolloutPair.count()).toBe(1));
  expect(await server.services.db.rolloutPair.findFirst()).toMatchObject({
    newPassed: true,
    differences: [expect.any(String)],
  });
  expect(provider.served.map(({ url }) => url)).toEqual(["/api/notes/0"]);
});

test("a restore brings back neither a revoked login nor a used refresh token", async () => {
  const other = await openTestPlatform();
  onTestFinished(() => other.close());
  const [xia, yan] = [await signedIn("xia"), await signedIn("yan")];
  const [earlier, later] = ["earlier", "later"].map((name) => join(server.config.dataDir, `${name}.gz`));
  await writeBackup(server.services, earlier);
  await xia.request("DELETE", `/logins/${(await xia.request("GET", "/logins")).body.items[0].id}`);
  server.advanceClock(HOUR_MS);
  await yan.call("read_notes");
  await writeBackup(server.services, later);
  for (const file of [later, earlier]) await restoreAll(other, await ownMigrations(other.config), file, true);
  const query = { where: { userId: { in: ["xia", "yan"] } } };
  expect(await other.db.userLogin.findMany(query)).toEqual(
    await server.services.db.userLogin.findMany(query),
  );
}, 60_000);

test.each([
  { flows: { authorizationCode: { authorizationUrl: "/authorize", tokenUrl: "/token" } } },
  { flow: "accessCode", authorizationUrl: "/authorize", tokenUrl: "/token" },
])("an OpenAPI document's code flow suggests it", (flow) => {
  const document = {
    security: [{ login: ["read"] }],
    components: { securitySchemes: { login: { type: "oauth2", ...flow } } },
  };
  expect(suggestConnection(document, [], "https://api.example.com/v1").auth).toMatchObject({
    type: "oauth_user",
    authorization_url: "https://api.example.com/authorize",
    token_url: "https://api.example.com/token",
    scopes: ["read"],
  });
});

test("settings that name no provider are refused at their fields", async () => {
  const body = { type: "http", base_url: provider.url, auth: { type: "oauth_user", tenant: "x" } };
  const { errors } = (await server.admin("PUT", "/connections/bad", { body })).body;
  expect(errors.map(({ path }) => path)).toEqual(
    ["authorization_url", "token_url", "client_id", "tenant"].map((field) => `auth.${field}`),
  );
});

test("requests about logins are limited for each user and agent, and bad callbacks without locking anyone out", async () => {
  const spend = (rate, key) => {
    const row = { count: LOGIN_RATES[rate], resetsAt: new Date(server.services.now().getTime() + 60_000) };
    const where = { key: `logins:${rate}:${key}` };
    return server.services.db.counter.upsert({ where, create: { ...where, ...row }, update: row });
  };
  const rex = user("rex");
  const answers = await Promise.all(
    Array.from({ length: LOGIN_RATES.user + 1 }, () => rex.request("GET", "/logins")),
  );
  expect(
    answers.filter(({ status }) => status === 429).map(({ headers }) => headers.has("retry-after")),
  ).toEqual([true]);
  expect((await rex.call("read_notes")).error).toMatchObject({
    kind: "needs_authorization",
    code: "login.no_link",
  });

  await spend("badCallbacks", "127.0.0.1");
  expect((await server.client()("GET", "/connections/notes/callback?state=x")).status).toBe(429);
  await signedIn("sam");
  await spend("clientDocuments", "127.0.0.1");
  expect((await server.client()("GET", "/connections/notes/client")).status).toBe(429);
  for (const path of ["callback?state=x", "client"]) {
    const headers = { "x-forwarded-for": "192.0.2.1" };
    expect((await fetch(`${server.url}/api/v1/connections/notes/${path}`, { headers })).status).toBe(429);
  }
  await spend("agent", server.services.keyring.agent("app").id);
  expect((await user("tia").request("GET", "/logins")).status).toBe(429);
});
