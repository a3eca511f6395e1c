import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { createServer } from "node:net";
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { getConsent } from "@/lib/access/clients/get-consent";
import { MAX_OAUTH_BYTES } from "@/lib/access/clients/limits";
import { signInWithOfficialClient } from "@/test/oauth-client";
import { startTestServer } from "@/test/server";
import { BACK, signInLab, WHO_AM_I } from "@/test/sign-in-lab";
import { startUpstream } from "@/test/upstream";

const site = vi.hoisted(() => ({ url: "" }));

// A test has no public host, so this one name leads to loopback. Any other meets the real checks.
vi.mock("undici", async (original) => {
  const real = await original();
  const request = (url, options) =>
    real.request(url.host === "app.example" ? site.url + url.pathname : url, options);
  return { ...real, request };
});
vi.mock("@/lib/access/clients/limits", async (original) => ({ ...(await original()), DOCUMENT_MS: 1_500 }));

let serve: (response: ServerResponse, id: string) => unknown;
const upstream = await startUpstream((request, response) =>
  serve(response, `https://app.example${request.url}`),
);
site.url = upstream.url;
const server = await startTestServer();
afterAll(() => Promise.all([server.close(), upstream.close()]));
const lab = signInLab(server);
await server.agent("desk", { open_to: [{ who: "*" }] });
await server.publish(WHO_AM_I);
const ada = await lab.person();

const document = (client_id, more = {}) => ({
  client_id,
  client_name: "Documented",
  redirect_uris: [BACK],
  ...more,
});
const reasonFor = async (client_id) => (await lab.authorize({ client_id })).body?.error_description;

beforeEach(() => {
  upstream.received.length = 0;
  serve = (_response, id) => document(id);
});

test("the official client signs in by its metadata document, without registering", async () => {
  const clientMetadataUrl = "https://app.example/official.json";
  const browse = (address) => lab.consent(ada, "desk", address);
  const options = { clientMetadataUrl, redirectUrl: BACK };
  const { client } = await signInWithOfficialClient(`${server.url}/api/mcp/desk`, browse, options);
  onTestFinished(() => client.close());
  expect((await client.callTool({ name: "who_am_i" })).structuredContent.id).toBe(ada.name);
  expect(await server.services.db.mcpClient.findMany()).toMatchObject([{ id: clientMetadataUrl }]);
});

test("a document is kept for as long as it says, and its host is shown", async () => {
  const client_id = "https://app.example/kept.json";
  serve = (response, id) => response.setHeader("cache-control", "max-age=60") && document(id);
  const request = await lab.requestAt(lab.address({ client_id }));
  expect(await getConsent(server.services, ada, { request })).toMatchObject({
    client: "Documented",
    publisher: "app.example",
  });
  serve = (_response, id) => document(id, { redirect_uris: [`${BACK}2`] });
  expect(await reasonFor(client_id)).toBeUndefined();
  server.advanceClock(60_000);
  expect(await reasonFor(client_id)).toMatch(/redirect_uri is not one/);
});

test("one that prefers signed requests gets in if it also allows none", async () => {
  const methods = {
    token_endpoint_auth_method: "private_key_jwt",
    token_endpoint_auth_methods_supported: ["none"],
  };
  serve = (_response, id) => document(id, methods);
  expect(await reasonFor("https://app.example/either.json")).toBeUndefined();
});

test.each([
  ["names another id", () => document("https://app.example/other"), /not its own address/],
  ["holds a secret", (_response, id) => document(id, { client_secret: "s" }), /no secret/],
  [
    "has no safe address",
    (_response, id) => document(id, { redirect_uris: ["http://app.example"] }),
    /https/,
  ],
  [
    "is too large",
    (_response, id) => document(id, { more: "x".repeat(MAX_OAUTH_BYTES) }),
    /over 20,000 bytes/,
  ],
  ["is no JSON", (response) => void response.end("<html>"), /not JSON/],
  ["redirects", (response) => void response.writeHead(302, { location: "/moved" }).end(), /was 302/],
  ["never ends", (response) => void response.write("{"), /could not be fetched/],
])("a document that %s is refused", async (_what, answer, reason) => {
  serve = answer;
  expect(await reasonFor("https://app.example/bad.json")).toMatch(reason);
  expect(upstream.received).toHaveLength(1);
});

test.each([
  "http://app.example/a",
  "https://app.example/",
  "https://app.example/a/../b",
  "https://u@app.example/a",
])("%s is no client's id", async (id) => {
  expect(await reasonFor(id)).toMatch(/must be https and have a path/);
  expect(upstream.received).toEqual([]);
});

test("a private address gets no connection, by number or by name", async () => {
  let connections = 0;
  const listener = createServer((socket) => {
    connections += 1;
    socket.destroy();
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void listener.close());
  for (const host of ["127.0.0.1", "localhost"])
    expect(await reasonFor(`https://${host}:${listener.address().port}/a`)).toMatch(/could not be fetched/);
  expect(connections).toBe(0);
});
