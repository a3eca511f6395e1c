import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import type { Actor } from "@/lib/access/actor";
import { answerConsent } from "@/lib/access/clients/answer-consent";
import { deleteOldSignIns } from "@/lib/access/clients/delete-old-sign-ins";
import { getConsent } from "@/lib/access/clients/get-consent";
import {
  LIFETIMES,
  MAX_IDLE_CLIENTS,
  MAX_OAUTH_BYTES,
  MAX_SIGN_INS_OF_PERSON,
  MAX_STATE_LENGTH,
  RATES,
} from "@/lib/access/clients/limits";
import { listOwnSignIns } from "@/lib/access/clients/list-sign-ins";
import { revokeOwnSignIn } from "@/lib/access/clients/revoke-sign-in";
import { signOut } from "@/lib/access/users/sign-out";
import { signInWithOfficialClient } from "@/test/oauth-client";
import { startTestServer } from "@/test/server";
import { BACK, signInLab, WHO_AM_I } from "@/test/sign-in-lab";

const server = await startTestServer();
afterAll(() => server.close());
const lab = signInLab(server);

const EVERYONE = [{ who: "*", roles: ["staff", "not-given"] }];
const desk = await server.agent("desk", { roles: ["staff", "boss"], open_to: EVERYONE });
const closed = await server.agent("closed");
await server.publish(WHO_AM_I);
await server.publish({ ...WHO_AM_I, name: "guarded", approval: "human" });
await server.admin("POST", "/users", {
  body: { email: "root@example.com", role: "admin", password: "a long password" },
});

const openDesk = (open_to) => server.admin("PATCH", "/agents/desk", { body: { open_to } });
const json = async (path) => (await fetch(server.url + path)).json();

let ada: Actor;
beforeEach(async () => {
  await server.services.db.counter.deleteMany();
  ada = await lab.person();
});

test.each([
  ["/api/mcp", false],
  ["/api/mcp/desk", false],
  ["/api/mcp/desk?mode=search", true],
])("the official client signs in from nothing but %s, and refreshes by itself", async (path, isLegacy) => {
  const browse = (address) => lab.consent(ada, "desk", address);
  const { client, kept } = await signInWithOfficialClient(server.url + path, browse, { isLegacy });
  onTestFinished(() => client.close());
  const ask = async () =>
    (await client.callTool({ name: "execute_skill", arguments: { name: "who_am_i" } })).content;
  expect(JSON.stringify(await ask())).toContain(ada.name);
  const first = kept.tokens;
  server.advanceClock(LIFETIMES.access);
  expect(JSON.stringify(await ask())).toContain(ada.name);
  expect(kept.tokens.refresh_token).not.toBe(first.refresh_token);
});

test("a 401 leads to both metadata documents, whether or not the agent exists", async () => {
  const { status, headers } = await fetch(`${server.url}/api/mcp/nobody`, { method: "POST" });
  const path = "/.well-known/oauth-protected-resource/api/mcp/nobody";
  expect([status, headers.get("www-authenticate")]).toEqual([
    401,
    `Bearer resource_metadata="${server.url}${path}", scope="skills"`,
  ]);
  expect(await json(path)).toMatchObject({
    resource: `${server.url}/api/mcp/nobody`,
    authorization_servers: [server.url],
  });
  expect((await json("/.well-known/oauth-protected-resource")).resource).toBe(`${server.url}/api/mcp`);
  expect(await json("/.well-known/oauth-authorization-server")).toMatchObject({
    issuer: server.url,
    code_challenge_methods_supported: ["S256"],
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  });
  expect((await fetch(`${server.url}/.well-known/oauth-protected-resource/other`)).status).toBe(404);
});

describe("registration", () => {
  test.each([
    [[]],
    [["http://app.example/callback"]],
    [["javascript:alert(1)"]],
    [["https://app.example/#x"]],
    [["https://me@app.example/"]],
    [["http://localhost.app.example/"]],
    [Array(21).fill(BACK)],
    [BACK],
  ])("refuses the redirect addresses %j", async (redirect_uris) => {
    expect(await lab.register({ redirect_uris })).toMatchObject({
      status: 400,
      body: { error: "invalid_redirect_uri" },
    });
  });

  test("refuses other grants, other methods and a long body", async () => {
    for (const fields of [{ grant_types: ["client_credentials"] }, { token_endpoint_auth_method: "tls" }])
      expect((await lab.register(fields)).body.error).toBe("invalid_client_metadata");
    expect((await lab.register({ client_name: "x".repeat(MAX_OAUTH_BYTES) })).status).toBe(413);
  });

  test("keeps what is safe of a name and of the addresses", async () => {
    const { body } = await lab.register({
      client_name: "A\u202e\0\npp",
      redirect_uris: ["app://back", BACK],
    });
    expect(body).toMatchObject({ client_name: "A \ufffd pp", redirect_uris: [BACK] });
  });

  test("a client with a secret needs it, also with PKCE and for a refresh", async () => {
    const { client_id, client_secret } = (await lab.register({ token_endpoint_auth_method: undefined })).body;
    const exchange = await lab.code(ada, "desk", { client_id });
    for (const wrong of [undefined, "wrong"])
      expect(await lab.post("token", { ...exchange, client_secret: wrong })).toMatchObject({
        status: 401,
        body: { error: "invalid_client" },
      });
    const basic = { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` };
    const tokens = { client_id, ...(await lab.post("token", exchange, basic)).body };
    expect((await lab.refresh(tokens)).status).toBe(401);
    expect((await lab.refresh(tokens, { client_secret })).status).toBe(200);
  });
});

describe("an authorization request", () => {
  test.each([
    [{ client_id: "unknown" }, /No client has/],
    [{ client_id: "\0" }, /No client has/],
    [{ redirect_uri: `${BACK}/more` }, /redirect_uri is not one/],
    [{ redirect_uri: "https://app.example:8443/callback" }, /redirect_uri is not one/],
    [{ state: "a\nb" }, /state must be/],
    [{ state: "s".repeat(MAX_STATE_LENGTH + 1) }, /state must be/],
    [{ code_challenge: undefined }, /PKCE is required/],
    [{ code_challenge_method: "plain" }, /PKCE is required/],
    [{ response_type: "token" }, /must be code/],
    [{ resource: "https://other.example/api/mcp" }, /resource must be/],
    [{ resource: `${server.url}/api/v1` }, /resource must be/],
  ])("%# is refused, and sends the browser nowhere", async (fields, reason) => {
    const { client_id } = (await lab.register()).body;
    const { status, headers, body } = await lab.authorize({ client_id, ...fields });
    expect([status, headers.get("location")]).toEqual([400, null]);
    expect(body.error_description).toMatch(reason);
  });

  test("is refused with a page in a browser, and with a parameter twice", async () => {
    const address = lab.address({ client_id: (await lab.register()).body.client_id, state: '"><b>' });
    const page = await fetch(address.replace("S256", "plain"), { headers: { accept: "text/html" } });
    const html = await page.text();
    expect(html).toMatch(/PKCE is required.*Go back to app\.example/s);
    expect(html).not.toContain("<b>");
    expect((await (await fetch(`${address}&state=2`)).json()).error_description).toMatch(/more than once/);
  });

  test("of a local program may name any port, and its faults go back to it", async () => {
    const { client_id } = (await lab.register({ redirect_uris: ["http://localhost/back?a=1"] })).body;
    const fields = { client_id, redirect_uri: "http://localhost:5123/back?a=1", state: "a b&c" };
    const back = new URL(await lab.consent(ada, "desk", lab.address(fields)));
    expect(back.host).toBe("localhost:5123");
    const shared = { a: "1", state: "a b&c", iss: server.url };
    expect(Object.fromEntries(back.searchParams)).toEqual({ ...shared, code: expect.any(String) });
    const { headers } = await lab.authorize({ ...fields, resource: "x" });
    const answer = Object.fromEntries(new URL(headers.get("location")).searchParams);
    expect(answer).toMatchObject({ ...shared, error: "invalid_target" });
  });

  test("offers only open agents, is answered once, and expires", async () => {
    const { client_id } = (await lab.register()).body;
    const start = (fields) => lab.requestAt(lab.address({ client_id, ...fields }));
    const [request, late] = [await start(), await start()];
    const named = await start({ resource: `${server.url}/api/mcp/closed` });
    const answer = (input) => answerConsent(server.services, ada, input);
    expect(await getConsent(server.services, ada, { request })).toMatchObject({
      client: "App",
      publisher: null,
      returnsTo: "app.example",
      agents: [{ name: "desk", roles: ["staff"] }],
    });
    await expect(answer({ request, agent: "closed" })).rejects.toMatchObject({ code: "consent.closed" });
    await expect(answer({ request: named, agent: "desk" })).rejects.toMatchObject({ code: "consent.closed" });
    expect((await answer({ request })).url).toBe(
      `${BACK}?error=access_denied&iss=${encodeURIComponent(server.url)}`,
    );
    await expect(answer({ request, agent: "desk" })).rejects.toMatchObject({ code: "consent.over" });
    server.advanceClock(LIFETIMES.request);
    await expect(answer({ request: late, agent: "desk" })).rejects.toMatchObject({ code: "consent.over" });
  });
});

describe("a code", () => {
  test.each([
    [{ code: "unknown" }, "invalid_grant", /unknown, expired/],
    [{ code: undefined }, "invalid_request", /code/],
    [{ code_verifier: "w".repeat(43) }, "invalid_grant", /verifier/],
    [{ code_verifier: undefined }, "invalid_grant", /code_verifier/],
    [{ redirect_uri: `${BACK}2` }, "invalid_grant", /redirect_uri/],
    [{ resource: `${server.url}/api/mcp/desk` }, "invalid_target", /is for the resource/],
    [{ grant_type: "password" }, "unauthorized_client", /grant_type/],
    [{ grant_type: undefined }, "invalid_request", /grant_type/],
  ])("with %o is refused", async (fields, error, reason) => {
    const { status, body } = await lab.post("token", { ...(await lab.code(ada, "desk")), ...fields });
    expect([status, body]).toEqual([400, { error, error_description: expect.stringMatching(reason) }]);
  });

  test("is one client's, for a minute", async () => {
    const exchange = await lab.code(ada, "desk");
    const { client_id } = (await lab.register()).body;
    expect((await lab.post("token", { ...exchange, client_id })).body.error).toBe("invalid_grant");
    server.advanceClock(LIFETIMES.code);
    expect((await lab.post("token", exchange)).body.error).toBe("invalid_grant");
  });

  test("that is used twice ends what it gave", async () => {
    const exchange = await lab.code(ada, "desk");
    const { body, headers } = await lab.post("token", exchange);
    expect([body.expires_in, headers.get("cache-control")]).toEqual([900, "no-store"]);
    expect((await lab.post("token", exchange)).body.error_description).toMatch(/used before/);
    expect(await lab.whoIs(body)).toBe(401);
  });
});

describe("tokens", () => {
  test("rotate, survive a restart, and end together when an earlier one comes back", async () => {
    const first = await lab.signIn(ada, "desk");
    const second = { ...first, ...(await lab.refresh(first, { scope: "offline_access" })).body };
    await server.restart();
    const third = { ...first, ...(await lab.refresh(second)).body };
    expect(await lab.whoIs(third)).toMatchObject({ id: ada.name });
    expect((await lab.refresh(first)).body.error_description).toMatch(/used before/);
    expect([await lab.whoIs(third), (await lab.refresh(third)).body.error]).toEqual([401, "invalid_grant"]);
    const { items } = (await server.admin("GET", `/audit?subject=${ada.name}`)).body;
    expect(items.map(({ action }) => action)).toEqual(["user.client_revoked", "user.client_allowed"]);
  });

  test("of refreshes at once, no two succeed", async () => {
    const tokens = await lab.signIn(ada, "desk");
    const answers = await Promise.all([0, 0, 0].map(() => lab.refresh(tokens)));
    expect(
      answers
        .map(({ status }) => status)
        .sort()
        .slice(1),
    ).toEqual([400, 400]);
  });

  test("work only at their own resource", async () => {
    const general = await lab.signIn(ada, "desk");
    const named = await lab.signIn(ada, "desk", { resource: `${server.url}/api/mcp/desk/` });
    const refused = await lab.mcp(named, "tools/list", {});
    expect(refused).toMatchObject({ status: 401, body: { code: "auth.other_resource" } });
    expect(refused.headers.get("www-authenticate")).toContain('error="invalid_token"');
    expect((await server.client(general.access_token)("GET", "/tools")).body.code).toBe("auth.only_for_mcp");
    expect(await lab.whoIs({ access_token: general.refresh_token })).toBe(401);
  });

  test("are nowhere in the database", async () => {
    const { client_id, client_secret } = (await lab.register({ token_endpoint_auth_method: undefined })).body;
    const exchange = await lab.code(ada, "desk", { client_id });
    const { access_token, refresh_token } = (await lab.post("token", { ...exchange, client_secret })).body;
    const { db } = server.services;
    const tables = [db.mcpClient, db.clientSignIn, db.accessToken, db.auditEvent];
    const stored = JSON.stringify(await Promise.all(tables.map((table) => table.findMany())));
    for (const secret of [client_secret, exchange.code, access_token, ...refresh_token.split(".")])
      expect(stored).not.toContain(secret);
  });
});

describe("the person", () => {
  const ask = async (tokens) =>
    (await lab.mcp(tokens, "tools/call", { name: "guarded", arguments: {} })).body.result._meta[
      "skillyard/call"
    ];
  const approve = async ({ call_id }) =>
    (await server.admin("POST", `/approvals/${call_id}`, { body: { decision: "approve" } })).body;

  test("has the id and roles of the sign-in, whatever the headers say", async () => {
    const tokens = await lab.signIn(ada, "desk");
    const claims = { "x-user-id": "someone", "x-user-roles": "boss" };
    expect(await lab.whoIs(tokens, claims)).toEqual({ id: ada.name, roles: ["staff"] });
    await openDesk([...EVERYONE, { who: ada.name.toUpperCase(), roles: ["boss"] }]);
    expect((await lab.whoIs(tokens)).roles).toEqual(["staff", "boss"]);
  });

  test("shares nothing with a key that names them, and shows in the log by their email", async () => {
    const call = await ask(await lab.signIn(ada, "desk"));
    for (const id of [ada.name, Buffer.from(`\u2713${ada.name}`).toString("latin1")])
      expect((await desk.with({ "x-user-id": id }).request("GET", `/calls/${call.call_id}`)).status).toBe(
        404,
      );
    expect(await approve(call)).toMatchObject({ status: "succeeded", output: { id: ada.name } });
    const { items } = (await server.admin("GET", `/calls?user=${ada.name}`)).body;
    expect(items).toMatchObject([{ user_id: ada.name }]);
  });

  const own = async () => (await listOwnSignIns(server.services, ada, {})).items[0];
  test.each(
    Object.entries({
      "revokes it": async () => revokeOwnSignIn(server.services, ada, await own()),
      "has it revoked": async () => {
        const { items } = (await server.admin("GET", `/sign-ins?q=${ada.name}`)).body;
        expect(items).toMatchObject([{ email: ada.name, agent: "desk", client: "App", host: "app.example" }]);
        await server.admin("DELETE", `/sign-ins/${items[0].id}`);
      },
      "signs out of the client": ({ client_id, refresh_token }) =>
        lab.post("revoke", { client_id, token: refresh_token }),
      "is removed": () => server.admin("DELETE", `/users/${ada.id}`),
      "gets a new password": () =>
        server.admin("PUT", `/users/${ada.id}/password`, { body: { password: "another password" } }),
      "is shut out for a moment": () => openDesk([]).then(() => openDesk(EVERYONE)),
    }),
  )("who %s loses both tokens, and the call that waits", async (_how, end) => {
    const tokens = await lab.signIn(ada, "desk");
    const call = await ask(tokens);
    await end(tokens);
    expect([await lab.whoIs(tokens), (await lab.refresh(tokens)).body.error]).toEqual([401, "invalid_grant"]);
    expect((await approve(call)).error.code).toBe("approval.signed_out");
  });

  test("keeps it after signing out of the browser, and nobody else can revoke it", async () => {
    const tokens = await lab.signIn(ada, "desk");
    await signOut(server.services, ada.session);
    await expect(revokeOwnSignIn(server.services, await lab.person(), await own())).rejects.toMatchObject({
      status: 404,
    });
    const { client_id } = (await lab.register()).body;
    expect((await lab.post("revoke", { client_id, token: tokens.access_token })).status).toBe(200);
    await deleteOldSignIns(server.services);
    expect(await lab.whoIs(tokens)).toMatchObject({ id: ada.name });
  });

  test("with too many sign-ins loses the oldest", async () => {
    const oldest = await lab.signIn(ada, "desk");
    const { db } = server.services;
    const { id: _id, ...row } = await db.clientSignIn.findFirst({ where: { sessionId: ada.session } });
    const more = Array.from({ length: MAX_SIGN_INS_OF_PERSON - 1 }, (_, at) => `${at}`);
    await db.clientSignIn.createMany({
      data: more.map((codeHash) => ({ ...row, codeHash, familyHash: null })),
    });
    const newest = await lab.signIn(ada, "desk");
    expect([await lab.whoIs(oldest), (await lab.whoIs(newest)).id]).toEqual([401, ada.name]);
  });
});

test("a key works at its own agent's address, and at no other's", async () => {
  const statusOf = async ({ key }) =>
    (await fetch(`${server.url}/api/mcp/desk`, { headers: { authorization: `Bearer ${key}` } })).status;
  expect([await statusOf(desk), await statusOf(closed)]).toEqual([405, 403]);
});

test("each route stops at its rate", async () => {
  const tokens = await lab.signIn(ada, "desk");
  const consent = () => getConsent(server.services, ada, {}).catch((refusal) => refusal);
  const asks = {
    metadata: () => fetch(`${server.url}/.well-known/oauth-authorization-server`),
    register: () => lab.register({}, { "x-forwarded-for": "192.0.2.1" }),
    authorize: () => lab.authorize({}),
    token: () => lab.post("revoke", {}),
    consent,
    requests: () => lab.mcp(tokens, "tools/list", {}),
  };
  for (const [route, { name, max }] of Object.entries(RATES)) {
    await asks[route]();
    await server.services.db.counter.updateMany({
      where: { key: { startsWith: name } },
      data: { count: max - 1 },
    });
    expect((await asks[route]()).status, route).not.toBe(429);
    expect((await asks[route]()).status, route).toBe(429);
  }
  const { body, headers } = await lab.refresh(tokens);
  expect([body.error, headers.has("retry-after")]).toEqual(["temporarily_unavailable", true]);
});

test("old requests, tokens, sign-ins and clients are deleted, and idle clients past their number", async () => {
  const { db, now } = server.services;
  const tokens = await lab.signIn(ada, "desk");
  const keptUntil = (at) => new Date(now().getTime() + LIFETIMES.client + 1000 * (at + 1));
  await db.$executeRaw`INSERT INTO mcp_clients (id, name, kept_until)
    SELECT 'idle' || n, '', ${keptUntil(0)}::timestamptz + n * interval '1 ms' FROM generate_series(0, ${MAX_IDLE_CLIENTS}::int) n`;
  await deleteOldSignIns(server.services);
  expect(await db.mcpClient.count({ where: { signIns: { none: {} } } })).toBe(MAX_IDLE_CLIENTS);
  server.advanceClock(LIFETIMES.signIn);
  expect((await lab.refresh(tokens)).body.error).toBe("invalid_grant");
  server.advanceClock(LIFETIMES.client);
  await deleteOldSignIns(server.services);
  const tables = [db.consentRequest, db.accessToken, db.clientSignIn, db.mcpClient, db.session];
  expect(await Promise.all(tables.map((table) => table.count()))).toEqual([0, 0, 0, 0, 0]);
});
