import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { CUT_NOTICE, MAX_EXPORT_ROWS } from "@/lib/formats/csv/csv-file";
import { ADMIN_TOKEN, startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { exportList, listOf } from "./export-list";
import { routes } from "./routes";

const SECRETS = {
  header: "header-secret-4711",
  card: "4111-2222-3333-4444",
  password: "a long password 4711",
};

let server: TestServer;
let agent: TestAgent;
let viewer: string;
beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("support");
  viewer = (await server.admin("POST", "/tokens", { body: { name: "v", role: "viewer" } })).body.token;
  await server.publish({
    name: "echo",
    description: '=HYPERLINK("x") 查询库存',
    tags: ["a", "b"],
    files: { "main.ts": "export const run = () => 1;" },
  });
});
afterAll(() => server?.close());

async function download(path: string, token = ADMIN_TOKEN) {
  const address = `${server.url}/api/v1${path}${path.includes("?") ? "&" : "?"}format=csv`;
  const response = await fetch(address, { headers: { authorization: `Bearer ${token}` } });
  const bytes = Buffer.from(await response.arrayBuffer());
  return {
    status: response.status,
    headers: response.headers,
    bytes,
    rows: () => parse(bytes, { bom: true, columns: true }),
  };
}

test("a list's fields become columns, and its text stays text", async () => {
  const file = await download("/skills");
  expect(file.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  expect(file.headers.get("content-disposition")).toMatch(/^attachment; filename="skills-[\d-]{10}\.csv"$/);
  expect(file.bytes.toString("hex", 0, 3)).toBe("efbbbf");
  expect(file.rows()).toMatchObject([
    {
      name: "echo",
      description: `'=HYPERLINK("x") 查询库存`,
      tags: "a, b",
      "channels.stable": "1.0.0",
      "channels.draft": "",
    },
  ]);
  expect((await download("/skills?q=nothing")).bytes.toString()).toMatch(/^\uFEFF"name",[^\n]*\r\n$/);
});

test("every call that matches is exported once, whatever page was asked for", async () => {
  const other = await server.agent("other");
  await other.call("echo");
  const ids = [];
  for (let round = 0; round < 21; round++) {
    const calls = await Promise.all(Array.from({ length: 10 }, () => agent.call("echo")));
    ids.push(...calls.map(({ call_id }) => call_id));
  }
  const file = await download(`/calls?agent=support&limit=5&cursor=${ids[50]}`, viewer);
  expect(file.rows().map(({ call_id }) => call_id)).toEqual(ids.sort().reverse());
});

test("an export is refused as its list is", async () => {
  expect((await download("/users", viewer)).status).toBe(403);
  expect((await download("/calls", agent.key)).status).toBe(403);
  expect((await download("/calls?status=odd")).status).toBe(422);
  expect((await download("/skills/missing/versions")).status).toBe(404);
  expect((await server.admin("GET", "/calls?format=xlsx")).body.errors).toMatchObject([{ path: "format" }]);
});

test("every list exports, and none holds a secret", async () => {
  const headers = { authorization: SECRETS.header };
  await server.connect("shop", { type: "http", base_url: server.url, headers });
  await server.admin("POST", "/users", {
    body: { email: "a@example.com", name: "A", role: "viewer", password: SECRETS.password },
  });
  await server.publish({
    name: "pay",
    approval: "human",
    input_schema: { type: "object", properties: { card: { type: "string", "x-sensitive": true } } },
    files: { "main.ts": "export const run = () => 1;" },
  });
  expect((await agent.call("pay", { card: SECRETS.card })).status).toBe("awaiting_approval");

  const paths = routes.filter(({ list, path }) => list && !path.includes("{")).map(({ path }) => path);
  expect(paths).toEqual(
    expect.arrayContaining(["/agents", "/approvals", "/audit", "/connections", "/tokens", "/users"]),
  );
  for (const path of paths) {
    const [file, json] = [await download(path), await server.admin("GET", path)];
    expect(file.status, path).toBe(json.status);
    if (json.status !== 200) continue;
    expect(file.rows().length, path).toBeGreaterThanOrEqual(json.body.items.length);
    for (const secret of [...Object.values(SECRETS), agent.key, viewer, ADMIN_TOKEN]) {
      expect(file.bytes.toString(), path).not.toContain(secret);
    }
  }
});

/** The numbers from 0 to `count`, paged by cursor or by page number. */
function numbers(count: number, paging: "cursor" | "page") {
  const asked: number[] = [];
  const list = verb({
    access: "library:read",
    input: z.object({
      limit: z.int().max(25_000),
      cursor: z.string().default("0"),
      page: z.int().default(1),
    }),
    run: (_services, _actor, { limit, cursor, page }) => {
      const from = Number(cursor) + (page - 1) * limit;
      const to = Math.min(count, from + limit);
      asked.push(from);
      const items = Array.from({ length: to - from }, (_, at) => ({ n: from + at, undeclared: "x" }));
      return paging === "page"
        ? { items, total: count }
        : { items, next_cursor: to < count ? `${to}` : null };
    },
  });
  const declared = listOf("/numbers", list, z.object({ items: z.array(z.object({ n: z.int() })) }));
  const begin = () =>
    exportList(server.services, { kind: "token", id: "t", name: "t", role: "viewer" }, declared, {});
  const lines = async () => (await buffer((await begin()).content)).toString().trimEnd().split("\r\n");
  return { asked, begin, lines };
}

test.each(["cursor", "page"] as const)("a list paged by %s is whole up to the limit", async (paging) => {
  const lines = await numbers(MAX_EXPORT_ROWS, paging).lines();
  expect([lines.length, lines[1], lines.at(-1)]).toEqual([
    MAX_EXPORT_ROWS + 1,
    "0",
    `${MAX_EXPORT_ROWS - 1}`,
  ]);
});

test("past the limit, a counted list is refused and a log says where it stopped", async () => {
  await expect(numbers(MAX_EXPORT_ROWS + 1, "page").begin()).rejects.toMatchObject({ status: 413 });
  const lines = await numbers(MAX_EXPORT_ROWS + 1, "cursor").lines();
  expect(lines.slice(MAX_EXPORT_ROWS)).toEqual([`${MAX_EXPORT_ROWS - 1}`, `"${CUT_NOTICE}"`]);
});

test("no page is read before the one ahead of it was taken", async () => {
  const { asked, begin } = numbers(MAX_EXPORT_ROWS, "cursor");
  for await (const chunk of (await begin()).content) if (chunk.length > 100) break;
  expect(asked).toEqual([0]);
});
