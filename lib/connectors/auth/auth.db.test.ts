import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { skillLab } from "@/test/skill-lab";
import { type Handler, startUpstream, type Upstream } from "@/test/upstream";

const SECRET = "s3cret é+/:%";
const base64 = (text: string) => Buffer.from(text).toString("base64");

let issued = 0;
let revoked = 0;
let provider: Upstream;
let atTokenUrl: Handler;

const grant = () => ({ access_token: `tok-${++issued}-abcdef`, token_type: "bearer", expires_in: "600" });
const refuse =
  (status: number, body: object): Handler =>
  (_request, response) => {
    response.statusCode = status;
    return body;
  };

const lab = skillLab((request, response) => {
  const number = Number(/tok-(\d+)/.exec(request.headers.authorization ?? "")?.[1]);
  if (request.url === "/moved") return void response.writeHead(303, { location: "/closed" }).end();
  if (request.url === "/back") {
    return void response.writeHead(request.method === "POST" ? 303 : 401, { location: "/back" }).end();
  }
  if (request.url === "/away") return void response.writeHead(307, { location: provider.url }).end();
  if (number <= revoked || request.url === "/closed") response.statusCode = 401;
  return { seen: request.headers.authorization, secret: SECRET };
});

const oauth = (more: object = {}) => ({
  type: "oauth_client_credentials",
  token_url: `${provider.url}/token`,
  client_id: "yard",
  client_secret: SECRET,
  ...more,
});
const settings = (auth: object) => ({ type: "http", base_url: lab.upstream.url, auth });
const connect = (auth: object) => lab.server.connect("api", settings(auth));
const put = (body: object) => lab.server.admin("PUT", "/connections/api", { body });
const call = (path = "/me") => lab.agent.call("ask", { path });

beforeAll(async () => {
  provider = await startUpstream((request, response) => atTokenUrl(request, response));
  await connect(oauth());
  await lab.server.publish({
    name: "ask",
    input_schema: { type: "object", properties: { path: { type: "string" } } },
    steps: [
      {
        id: "ask",
        action: "http",
        connection: "api",
        effect: "read",
        params: {
          method: "POST",
          path: "/{{ input.path.slice(1) }}",
        },
      },
    ],
  });
});
beforeEach(() => {
  atTokenUrl = grant;
  provider.received.length = 0;
});
afterAll(() => provider.close());

it.each([
  ["ada", SECRET],
  [SECRET.replace(":", ""), ""],
])("sends basic auth as %s, and shows the secret nowhere", async (username, password) => {
  const saved = await connect({ type: "basic", username, password });
  expect((await put(saved)).status).toBe(200);
  const answer = await call();
  const encoded = base64(`${username}:${password}`);
  expect(lab.upstream.received[0]?.headers.authorization).toBe(`Basic ${encoded}`);
  const shown = JSON.stringify([
    saved,
    answer,
    await lab.server.logged(answer),
    await lab.server.admin("GET", "/audit"),
  ]);
  expect(shown).toContain("Basic [hidden]");
  expect(shown).not.toContain(encoded);
  expect(shown).not.toContain(password || username);
});

it("fetches one token for concurrent calls, and the next shortly before it expires", async () => {
  await connect(oauth({ scopes: ["read", "write"] }));
  const answers = await Promise.all([call(), call(), call()]);
  expect(provider.received).toMatchObject([
    {
      headers: { authorization: `Basic ${base64(`yard:${encodeURIComponent(SECRET)}`)}` },
      body: "grant_type=client_credentials&scope=read+write",
    },
  ]);
  const shown = JSON.stringify([answers, await lab.server.logged(answers[0])]);
  expect(shown).toContain("Bearer [hidden]");
  expect(shown).not.toMatch(/tok-|s3cret/);
  lab.server.advanceClock(575_000);
  await call();
  expect(provider.received).toHaveLength(2);
});

it("renews once after a 401, but never repeats a POST that was taken", async () => {
  await connect(oauth());
  await call();
  revoked = issued;
  expect(await Promise.all([call(), call()])).toMatchObject([
    { status: "succeeded" },
    { status: "succeeded" },
  ]);
  expect(provider.received).toHaveLength(2);

  const closed = await call("/closed");
  expect(closed.error.message).toContain("401");
  expect(JSON.stringify(await lab.server.logged(closed))).not.toContain("tok-");
  expect(lab.upstream.to("/closed")).toHaveLength(2);
  await call("/moved");
  expect(lab.upstream.to("/moved")).toHaveLength(1);
  await call("/back");
  expect(lab.upstream.to("/back").map(({ method }) => method)).toEqual(["POST", "GET"]);
});

it("follows no redirect to another origin, with a token or with the client's secret", async () => {
  await connect(oauth());
  expect((await call("/away")).error.message).toContain("another host");
  expect(provider.received.map(({ url }) => url)).toEqual(["/token"]);

  lab.upstream.received.length = 0;
  atTokenUrl = (_request, response) => void response.writeHead(307, { location: lab.upstream.url }).end();
  await connect(oauth());
  expect((await call()).error.message).toContain("another host");
  expect(lab.upstream.received).toEqual([]);
});

it("puts the client in the body when the header is refused, and remembers that", async () => {
  atTokenUrl = (request, response) =>
    new URLSearchParams(request.body).get("client_secret") === SECRET
      ? grant()
      : refuse(401, { error: "invalid_client" })(request, response);
  await connect(oauth());
  expect((await call()).status).toBe("succeeded");
  revoked = issued;
  expect((await call()).status).toBe("succeeded");
  expect(provider.received.map(({ headers }) => "authorization" in headers)).toEqual([true, false, false]);
});

it.each([
  [401, { error: "invalid_client", error_description: `Not ${SECRET}` }, "client ID and client secret"],
  [400, { error: "invalid_scope" }, "scopes"],
  [404, {}, "token URL"],
  [200, { id_token: "s3cret-other" }, "token URL"],
  [503, {}, "Try again"],
])("says what to fix when the token endpoint answers %i %j", async (status, body, advice) => {
  atTokenUrl = refuse(status, body);
  await connect(oauth());
  const answer = await call();
  expect(answer.error).toMatchObject({ kind: "upstream", message: expect.stringContaining(advice) });
  expect((await lab.server.admin("POST", "/connections/api/test")).body.message).toContain(advice);
  expect(JSON.stringify(await lab.server.logged(answer))).not.toContain("s3cret");
  expect(lab.upstream.received).toEqual([]);
});

it("gives up on a silent token endpoint at the call's deadline, and asks again next time", async () => {
  atTokenUrl = () => undefined;
  await connect(oauth());
  const steps = [{ id: "ask", action: "http", connection: "api", timeout_ms: 200, params: { path: "/me" } }];
  await lab.server.publish({ name: "hasty", steps });
  expect((await lab.agent.call("hasty")).error.kind).toBe("timeout");
  atTokenUrl = grant;
  expect((await call()).status).toBe("succeeded");
});

it("keeps a stored secret only while both addresses stay on their hosts", async () => {
  const saved = await connect(oauth());
  expect(saved.auth.client_secret).toBe("[hidden]");
  const errors = [{ path: "auth.client_secret", message: expect.stringContaining("host has changed") }];
  const moved = { ...saved, auth: { ...saved.auth, token_url: `${lab.upstream.url}/token` } };
  expect((await put(moved)).body).toMatchObject({ errors });
  expect((await put({ ...saved, base_url: provider.url })).body).toMatchObject({ errors });
  const otherScheme = saved.base_url.replace("http:", "https:");
  expect((await put({ ...saved, base_url: otherScheme })).body).toMatchObject({ errors });
  const tried = await lab.server.admin("POST", "/connections/api/test", {
    body: { settings: settings(moved.auth) },
  });
  expect(tried.body).toMatchObject({ errors });
  expect((await put({ ...saved, auth: { ...saved.auth, token_url: `${provider.url}/v2` } })).status).toBe(
    200,
  );
});

it.each([
  [{ auth: { type: "digest" } }, "auth.type"],
  [{ auth: { type: "basic", username: "a:b", password: "c" } }, "auth.username"],
  [{ auth: { type: "basic", username: "[hidden]", password: "c" } }, "auth.username"],
  [{ auth: { type: "basic", username: "a" }, headers: { Authorization: "x" } }, "headers.Authorization"],
])("refuses %j at the field", async (given, path) => {
  const answer = await put({ type: "http", base_url: lab.upstream.url, ...given });
  expect(answer).toMatchObject({ status: 422, body: { errors: [{ path }] } });
});
