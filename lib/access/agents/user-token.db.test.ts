import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterAll, expect, test } from "vitest";
import { authenticate } from "@/lib/api/authenticate";
import { startTestServer } from "@/test/server";
import { signInLab, WHO_AM_I } from "@/test/sign-in-lab";
import { startUpstream } from "@/test/upstream";

const [own, strangers] = [await generateKeyPair("ES256"), await generateKeyPair("ES256")];
const keys = { keys: [await exportJWK(own.publicKey)] };
const issuer = await startUpstream(({ url }, response) =>
  url === "/keys" ? keys : void response.writeHead(500).end(),
);
const server = await startTestServer();
afterAll(() => Promise.all([server.close(), issuer.close()]));

const RULES = { issuer: "https://id.example", audience: "desk", jwks_url: `${issuer.url}/keys` };
const desk = await server.agent("desk", { roles: ["staff"], user_token: RULES });
await server.publish(WHO_AM_I);

const CLAIMS = {
  iss: RULES.issuer,
  aud: "desk",
  sub: "Zoë",
  roles: ["staff", "boss"],
  exp: Date.now() / 1000 + 3_600,
};
const signed = (claims = {}, key = own.privateKey, alg = "ES256") =>
  new SignJWT({ ...CLAIMS, ...claims }).setProtectedHeader({ alg }).sign(key);
const as = (token, agent = desk) => agent.with({ "x-user-token": token });

test("a signed token gives the id and the roles that the agent has, over REST and MCP", async () => {
  const user = { id: "Zoë", roles: ["staff"] };
  expect((await as(await signed()).call("who_am_i")).output).toEqual(user);
  expect(
    await signInLab(server).whoIs({ access_token: desk.key }, { "x-user-token": await signed() }),
  ).toEqual(user);
  expect(issuer.received).toHaveLength(1);
});

test.each(
  Object.entries({
    "another issuer": () => signed({ iss: "https://other.example" }),
    "another audience": () => signed({ aud: "other" }),
    "a past end": () => signed({ exp: Date.now() / 1000 - 60 }),
    "no end": () => signed({ exp: undefined }),
    "no user": () => signed({ sub: undefined }),
    "a NUL in its user": () => signed({ sub: "a\0" }),
    "a long user": () => signed({ sub: "a".repeat(257) }),
    "a stranger's key": () => signed({}, strangers.privateKey),
    "a shared secret": () => signed({}, new Uint8Array(32), "HS256"),
    "no signature": () => new UnsecuredJWT(CLAIMS).encode(),
    "no form": () => "a.b",
  }),
)("a token with %s is refused", async (_fault, make) => {
  expect(await as(await make()).call("who_am_i")).toMatchObject({
    status: 401,
    code: expect.stringMatching(/^user_token/),
  });
});

test("headers name no user beside it, or in its place unless the agent allows that", async () => {
  const named = desk.with({ "x-user-id": Buffer.from("Zoë").toString("latin1") });
  expect((await named.call("who_am_i")).code).toBe("user_token.required");
  expect((await desk.with({ "x-user-roles": "staff" }).call("who_am_i")).code).toBe("user_token.required");
  expect((await desk.call("who_am_i")).output).toEqual({ id: null, roles: [] });
  await server.admin("PATCH", "/agents/desk", { body: { user_token: { ...RULES, required: false } } });
  expect((await as(await signed(), named).call("who_am_i")).code).toBe("user_token.beside_headers");
  const { call_id } = await named.call("who_am_i");
  expect((await as(await signed()).request("GET", `/calls/${call_id}`)).status).toBe(200);
});

test("an agent with no rules refuses one, and keys that cannot be fetched are no fault of the token", async () => {
  expect((await as(await signed(), await server.agent("plain")).call("who_am_i")).code).toBe(
    "user_token.not_set_up",
  );
  const broken = await server.agent("broken", { user_token: { ...RULES, jwks_url: `${issuer.url}/down` } });
  expect(await as(await signed(), broken).call("who_am_i")).toMatchObject({
    status: 503,
    code: "user_token.no_keys",
  });
});

test("only an admin names the address of the keys", async () => {
  const operator = server.client(
    (await server.admin("POST", "/tokens", { body: { name: "o", role: "operator" } })).body.token,
  );
  const edit = async (more) =>
    (await operator("PATCH", "/agents/desk", { body: { user_token: { ...RULES, ...more } } })).status;
  expect([await edit({ jwks_url: `${issuer.url}/other` }), await edit({ audience: "desk" })]).toEqual([
    403, 200,
  ]);
  expect((await operator("POST", "/agents", { body: { name: "new", user_token: RULES } })).status).toBe(403);
});

test("a key, with or without a token, is checked without the database", async () => {
  const { keyring, now } = server.services;
  const headers = { authorization: `Bearer ${desk.key}`, "x-user-token": await signed() };
  expect(await authenticate({ keyring, now }, "agent", headers)).toMatchObject({ roles: ["staff"] });
});
