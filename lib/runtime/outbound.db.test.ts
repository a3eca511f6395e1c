import { describe, expect, test } from "vitest";
import { SHOP_SECRET, shopStep, skillLab } from "@/test/skill-lab";

const lab = skillLab((request, response) => {
  const { url } = request;
  if (url.startsWith("/go?")) response.writeHead(302, { location: decodeURIComponent(url.slice(4)) }).end();
  else if (url === "/flood") response.end("x".repeat(10_000_001));
  else if (url === "/refuse") response.writeHead(401).end(`Bad key ${request.headers.authorization}`);
  else return request;
});

let count = 0;
async function run(document, input = {}, extra = {}) {
  const name = `skill_${++count}`;
  await lab.server.publish({ name, approval: "none", ...document });
  return lab.agent.call(name, input, extra);
}
const sent = () => lab.upstream.received;
const fetching = (params) => ({
  "main.ts": `export const run = (_input, ctx) => ctx.http(${JSON.stringify(params)});`,
});

describe("a caller's text stays text", () => {
  test("in a path, a query, a header and a body", async () => {
    const text = 'a/../b?c=d&e#f "中"\r\nx-evil: {{ user.id }}';
    const value = "{{ input.text }}";
    const params = { query: { q: value }, headers: { "x-note": `n ${value}` }, body: { value } };
    await run({ steps: [shopStep("a", `POST /items/${value}`, { params })] }, { text });
    const url = new URL(sent()[0].url, lab.upstream.url);
    expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "items", text]);
    expect([...url.searchParams]).toEqual([["q", text]]);
    expect(sent()[0].headers["x-evil"]).toBeUndefined();
    expect(JSON.parse(sent()[0].body)).toEqual({ value: text });
  });

  test.each(["..", ".", ""])("%j is refused as a path segment", async (id) => {
    const { error } = await run({ steps: [shopStep("a", "GET /orders/{{ input.id }}")] }, { id });
    expect(error).toMatchObject({ kind: "invalid_arguments", fields: [{ path: "id" }] });
    expect(sent()).toEqual([]);
  });

  test("a whole path cannot leave the connection's address", async () => {
    await lab.server.connect("scoped", { type: "http", base_url: `${lab.upstream.url}/v1` });
    const step = shopStep("a", "GET {{ input.path }}", { connection: "scoped" });
    expect((await run({ steps: [step] }, { path: "../admin" })).error.kind).toBe("denied");
    expect(sent()).toEqual([]);
  });
});

describe("a connection's secret", () => {
  test.each(["/echo", "/refuse"])("is sent, and never comes back from %s", async (path) => {
    const call = await run({ steps: [shopStep("a", `GET ${path}`)] });
    expect(sent()[0].headers.authorization).toBe(`Bearer ${SHOP_SECRET}`);
    const { db } = lab.server.services;
    const stored = [await db.call.findMany(), await db.connection.findMany(), await db.auditEvent.findMany()];
    expect(JSON.stringify([call, stored])).not.toContain(SHOP_SECRET);
  });

  test("does not follow a redirect to another host", async () => {
    const elsewhere = lab.upstream.url.replace("127.0.0.1", "localhost");
    const call = await run({ steps: [shopStep("a", `GET /go?${encodeURIComponent(elsewhere)}`)] });
    expect(call.error.message).toContain("another host");
    expect(sent()).toHaveLength(1);
  });
});

describe("Outbound refuses", () => {
  const freeUrl = (network) => ({
    capabilities: { network },
    steps: [{ id: "a", action: "http", params: { url: "{{ input.url }}" } }],
  });

  test.each(["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])(
    "a free URL on loopback, spelt %s",
    async (host) => {
      const call = await run(freeUrl(["*"]), { url: lab.upstream.url.replace("127.0.0.1", host) });
      expect(call.error).toMatchObject({
        kind: "denied",
        message: expect.stringContaining("private address"),
      });
      expect(sent()).toEqual([]);
    },
  );

  test("a host that the skill does not name", async () => {
    const call = await run(freeUrl(["example.com"]), { url: lab.upstream.url });
    expect(call.error).toMatchObject({
      kind: "denied",
      message: expect.stringContaining("capabilities.network"),
    });
  });

  test.each([
    ["a step's write from a skill that reads", { effect: "read", steps: [shopStep("a", "POST /a")] }],
    [
      "code's write from a skill that reads",
      {
        effect: "read",
        capabilities: { connections: ["shop"] },
        files: fetching({ method: "POST", path: "/a" }),
      },
    ],
    ["code a connection that it does not name", { files: fetching({ connection: "shop", path: "/a" }) }],
  ])("%s", async (_case, document) => {
    expect((await run(document)).error.kind).toBe("denied");
    expect(sent()).toEqual([]);
  });

  test("an answer past the size limit", async () => {
    expect((await run({ steps: [shopStep("a", "GET /flood")] })).error.kind).toBe("limit");
  });
});

describe("a dry run", () => {
  const steps = [
    shopStep("look", "GET /stock"),
    shopStep("search", "POST /search", { effect: "read" }),
    shopStep("order", "POST /orders", { params: { body: { from: "{{ steps.look.body.url }}" } } }),
    shopStep("track", "GET /track/{{ steps.order.body.url }}"),
  ];
  const paths = () =>
    sent()
      .map(({ url }) => url)
      .sort();

  test("reads, shows the writes, skips what needs their answers, and needs no approval", async () => {
    const call = await run({ approval: "human", steps }, {}, { dry_run: true });
    expect(call).toMatchObject({
      status: "succeeded",
      dry_run: true,
      writes: [{ step: "order", connection: "shop", params: { method: "POST", body: { from: "/stock" } } }],
    });
    expect(paths()).toEqual(["/search", "/stock"]);
  });

  test("holds back the writes of code and of nested skills", async () => {
    const files = fetching({ method: "PUT", path: "/a" });
    await lab.server.publish({ name: "writer", files, capabilities: { connections: ["shop"] } });
    const nested = [{ id: "a", action: "skill", params: { name: "writer" } }];
    expect((await run({ steps: nested }, {}, { dry_run: true })).writes).toHaveLength(1);
    expect(sent()).toEqual([]);
  });

  test("is what a skill's tests are, with their responses standing in", async () => {
    const responses = {
      look: { status: 200, body: { url: "x" } },
      order: { status: 201, body: { url: "9" } },
    };
    const expected = { output: { body: { url: "/track/9" } } };
    await lab.server.publish({
      name: "tested",
      steps,
      tests: [{ name: "orders", responses, expect: expected }],
    });
    expect(paths()).toEqual(["/search", "/track/9"]);
  });

  test("that is misspelt is refused, not run for real", async () => {
    expect((await run({ steps }, {}, { dryRun: true })).status).toBe(422);
    expect(sent()).toEqual([]);
  });
});
