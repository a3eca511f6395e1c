import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { writeBackup } from "@/lib/platform/backup/write-backup";
import { until } from "@/test/eventually";
import { CANARY, plantCanaries, SPARROW } from "@/test/plant-canaries";
import { ADMIN_TOKEN, startTestServer, type TestServer } from "@/test/server";
import { unzip } from "@/test/zip";

const MASK = "[masked]";
const folder = mkdtempSync(join(tmpdir(), "canaries-"));
const sent = { "/v1/traces": "", "/alerts": "" };
const receiver = createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString("latin1");
  sent[request.url] += body;
  response.end();
});
let processLog = "";
let server: TestServer;
let viewer: TestServer["admin"];
let planted: Awaited<ReturnType<typeof plantCanaries>>;

const text = async (path) =>
  (
    await fetch(`${server.url}/api/v1${path}`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })
  ).text();
const logged = (name) => server.logged(planted.calls[name]);
const reveals = async (of = "call") =>
  (await server.admin("GET", "/audit")).body.items.filter(({ action }) => action === `${of}.revealed`);

beforeAll(async () => {
  vi.spyOn(process.stdout, "write").mockImplementation((line) => {
    processLog += line;
    return true;
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${receiver.address().port}`;
  server = await startTestServer({ OTEL_EXPORTER_OTLP_ENDPOINT: url, SKILLYARD_LOG_LEVEL: "debug" });
  const body = { name: "hook", type: "webhook", url: `${url}/alerts`, events: ["approval.requested"] };
  await server.admin("POST", "/alerts/destinations", { body });
  const token = await server.admin("POST", "/tokens", { body: { name: "v", role: "viewer" } });
  viewer = server.client(token.body.token);
  planted = await plantCanaries(server);
  await server.connect("mail", { type: "email", transport: "outbox", from: "shop@example.com" });
  await server.publish({
    name: "notify",
    approval: "none",
    input_schema: { to: { type: "string", "x-sensitive": true } },
    steps: [
      {
        id: "a",
        action: "email",
        connection: "mail",
        params: { to: "{{ input.to }}", subject: "Hi", text: "Hi" },
      },
    ],
  });
  await planted.agent.call("notify", { to: "finch-y@example.com" });
  const ann = planted.agent.with({ "x-user-id": "ann" });
  const denial = { decision: "deny", note: "Use finch-z instead" };
  await ann.request("POST", `/calls/${planted.ids.denied}/confirm`, { body: denial });
  for (const id of [planted.ids.paid, planted.ids.person, planted.ids.beside])
    for (const as of ["example", "test"]) await server.admin("POST", `/calls/${id}/pin`, { body: { as } });
  await until(() => sent["/alerts"] && sent["/v1/traces"].includes(planted.ids.read));
}, 120_000);

afterAll(async () => {
  vi.restoreAllMocks();
  await server?.close();
  receiver.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

describe("no canary is found in", () => {
  test("a backup, which holds no user's words either", async () => {
    await writeBackup(server.services, join(folder, "backup.gz"));
    const backup = gunzipSync(readFileSync(join(folder, "backup.gz"))).toString();
    expect(backup).toContain(planted.ids.paid);
    expect(backup.split("\n").filter((line) => CANARY.test(line) || SPARROW.test(line))).toEqual([]);
  });

  test("the call log", async () => {
    const { items } = (await server.admin("GET", "/calls?limit=200")).body;
    expect(items.length).toBeGreaterThan(Object.keys(planted.calls).length);
    for (const { call_id } of items)
      for (const part of ["", "/artifacts"])
        expect(await text(`/calls/${call_id}${part}`)).not.toMatch(CANARY);
  });

  test("a list, a dashboard, a rollout or a CSV file", async () => {
    const { paths } = JSON.parse(await text("/openapi.json"));
    const addresses = Object.keys(paths)
      .filter((path) => paths[path].get && !/backup|mcp/.test(path))
      .map((path) => path.replace("/api/v1", "").replace("{id}", planted.ids.conversation))
      .flatMap((path) =>
        path.includes("{name}")
          ? ["pay", "wire", "declined", "renamed", "weather"].map((name) => path.replace("{name}", name))
          : path,
      )
      .filter((path) => !path.includes("{"));
    expect(addresses).toEqual(expect.arrayContaining(["/searches", "/skills/pay/rollout/samples"]));
    for (const address of [...addresses, "/approvals?state=decided"]) {
      expect(await text(address), address).not.toMatch(CANARY);
      expect(await text(`${address}?format=csv`), address).not.toMatch(CANARY);
    }
  });

  test("an export of the library", async () => {
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const zip = await fetch(`${server.url}/api/v1/export?channel=draft`, { headers });
    const exported = JSON.stringify(await unzip(new Uint8Array(await zip.arrayBuffer())));
    expect(exported).toContain("Sunny");
    expect(exported).not.toMatch(CANARY);
  });

  test("a span, an alert or the server's log", () => {
    expect(processLog).toContain(planted.ids.declined);
    expect([sent, processLog].map((each) => JSON.stringify(each)).join()).not.toMatch(CANARY);
  });

  test("an approval's dry run", async () => {
    const { body } = await server.admin("POST", `/approvals/${planted.ids.waiting}/dry-run`);
    expect(body.writes).toEqual([{ step: "charge", action: "http", connection: "shop", params: MASK }]);
    expect(JSON.stringify(body)).not.toMatch(CANARY);
  });
});

test("the log shows what is known to be safe", async () => {
  expect(await logged("paid")).toMatchObject({
    private: true,
    input: { card: MASK, amount: 5, memo: MASK },
    output: MASK,
    trace: {
      repairs: [{ path: "amount", reason: "Read the text as a number." }],
      steps: [{ id: "charge", connection: "shop", status: "succeeded", params: MASK }],
    },
  });
  expect((await logged("person")).output).toEqual({ name: "Ada", tax_id: MASK });
  expect((await logged("outer")).input).toEqual({ number: MASK });
  expect((await logged("misnamed")).error.fields).toMatchObject([{ path: "card" }]);
  expect((await logged("denied")).error.message).toBe("The user denied this call, so it was not run.");
  expect(await logged("beside")).toMatchObject({ private: false, output: "Sunny", user_request: MASK });
  expect((await logged("plain")).user_request).toMatch(SPARROW);
  expect((await viewer("GET", "/searches?q=SPARROW")).body.items).toHaveLength(1);
  expect((await viewer("GET", "/searches?q=finch")).body.items).toEqual([]);
  expect((await viewer("GET", "/lessons?q=sparrow")).body.total).toBe(1);
});

test("its caller gets a private call whole, for as long as it is kept", async () => {
  const ann = planted.agent.with({ "x-user-id": "ann" });
  const { body } = await ann.request("GET", `/calls/${planted.ids.paid}`);
  expect(body.output).toEqual({ echo: btoa("finch-a") });
  expect((await ann.request("GET", `/calls/${planted.ids.denied}`)).body.message).toContain("finch-z");
});

test.each([
  ["call", "POST", ({ paid }) => `/calls/${paid}/reveal`],
  ["artifact", "GET", ({ kept, file }) => `/calls/${kept}/artifacts/${file}?reveal=true`],
  ["email", "GET", async () => `/outbox/${(await server.admin("GET", "/outbox")).body.items[0].id}`],
  ["dry run", "POST", ({ waiting }) => `/approvals/${waiting}/dry-run`, { reveal: true }],
  [
    "shadow runs",
    "POST",
    async () => {
      const [{ call_id }] = (await viewer("GET", "/skills/pay/rollout/samples")).body.items;
      return `/skills/pay/rollout/samples/${call_id}/reveal`;
    },
  ],
])(
  "an operator can reveal a private %s, which is audited, and a viewer cannot",
  async (part, method, pathOf, body?) => {
    const path = await pathOf(planted.ids);
    const before = await reveals();
    expect((await viewer(method, path, { body })).status).toBe(403);
    expect(JSON.stringify((await server.admin(method, path, { body })).body)).toMatch(CANARY);
    expect(await reveals()).toMatchObject([{ after: { part } }, ...before]);
  },
);

test("a playground conversation with a private call is masked until its owner reveals it", async () => {
  const path = `/playground/conversations/${planted.ids.conversation}`;
  expect((await server.admin("GET", path)).body).toMatchObject({
    hidden: true,
    title: "Private conversation",
  });
  await server.admin("POST", `${path}/reveal`);
  expect((await server.admin("GET", path)).body).toMatchObject({ hidden: false, title: "Pay with finch-p" });
  expect(await reveals("conversation")).toHaveLength(1);
});
