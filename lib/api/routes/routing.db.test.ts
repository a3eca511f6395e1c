import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { appRoot } from "@/lib/platform/paths";
import { expectSoon } from "@/test/eventually";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";

let server: TestServer;
let shop: TestAgent;
let bundled: string[];

const get = async (path) => (await server.admin("GET", path)).body;
const post = async (path, body) => (await server.admin("POST", path, { body })).body;
const names = (items) => items.map(({ name }) => name);

beforeAll(async () => {
  server = await startTestServer({ SKILLYARD_SKILLS_DIR: join(appRoot(), "skills") });
  bundled = names((await get("/skills")).items);
  shop = await server.agent("shop", { roles: ["manager"], skills: ["run_code"] });
  const publish = (name, description, more = {}) => server.publish({ name, description, result: 1, ...more });
  await publish("track_parcel", "Track a parcel with its courier.", { tags: ["post"] });
  await publish("refund_parcel", "Refund a damaged parcel.", { allowed_roles: ["manager"] });
  await publish("insure_parcel", "Insure a parcel against loss.", { allowed_agents: [] });
}, 400_000);
afterAll(() => server?.close());

test("the bundled skills get no advice", async () => {
  expect(bundled.length).toBeGreaterThan(10);
  for (const name of bundled) {
    const { advice } = await post("/reviews", { document: await get(`/skills/${name}`) });
    expect.soft(advice, name).toEqual([]);
  }
});

test("a review has advice and look-alikes, and a save does not repeat them", async () => {
  const document = { name: "trace_parcel", description: "Track a parcel with its courier.", result: 1 };
  const review = await post("/reviews", { document });
  expect(review.look_alikes[0].name).toBe("track_parcel");
  expect(review.advice).toContainEqual({
    path: "not_for",
    code: expect.any(String),
    message: expect.stringContaining("track_parcel"),
  });
  expect((await server.admin("PUT", "/skills/trace_parcel", { body: document })).body.warnings).toEqual([]);
});

test("a request is explained as an agent sees it, and is not recorded", async () => {
  const query = "my damaged parcel";
  const plain = await post("/search/explanations", { query, agent: "shop", roles: ["owner"] });
  expect(plain).toMatchObject({
    roles: [],
    results: [{ name: "track_parcel", explanation: { words: ["parcel"] } }],
  });
  expect(plain.hidden).toMatchObject([
    { name: "refund_parcel", rank: 1, reason: "missing_role", roles: ["manager"] },
    { name: "insure_parcel", reason: "not_granted" },
  ]);
  const manager = await post("/search/explanations", { query, agent: "shop", roles: ["manager"] });
  expect(names(manager.results)).toEqual(["refund_parcel", "track_parcel"]);
  expect((await get("/searches")).items).toEqual([]);
  expect((await shop.request("POST", "/search/explanations", { body: { query } })).status).toBe(403);
});

test("searches are listed with what was offered and chosen", async () => {
  const talk = shop.with({ "x-conversation-id": "one" });
  await shop.request("POST", "/search", { body: { query: "100% xyzzy" } });
  await talk.request("POST", "/search", { body: { query: "Run this code" } });
  await talk.call("track_parcel");
  await expectSoon(async () => (await get("/searches?outcome=not_first")).items).toMatchObject([
    { query: "Run this code", agent: "shop", chosen: ["track_parcel"] },
  ]);
  const first = await get("/searches?limit=1");
  expect(first.items[0].offered[0]).toBe("run_code");
  for (const filter of ["outcome=not_confident", "outcome=no_call", "q=%25", `cursor=${first.next_cursor}`]) {
    expect((await get(`/searches?${filter}`)).items, filter).toMatchObject([{ query: "100% xyzzy" }]);
  }
  expect((await get("/searches?agent=other")).items).toEqual([]);
});

test("an example goes on top of the draft, once, and the preview shows where it leads", async () => {
  const path = "/skills/track_parcel";
  await post(`${path}/trigger-examples`, { request: "has it\n shipped" });
  const added = await post(`${path}/trigger-examples`, { request: "包裹到哪了" });
  expect(await post(`${path}/trigger-examples`, { request: "Has it shipped" })).toEqual({
    ...added,
    added: false,
  });
  const draft = await get(`${path}?channel=draft`);
  expect(draft).toMatchObject({
    allowed_agents: ["*"],
    trigger: { examples: ["has it shipped", "包裹到哪了"] },
  });
  expect((await get(path)).trigger.examples).toEqual([]);
  expect((await post(`${path}/preview`, draft)).new_examples).toMatchObject([
    { query: "has it shipped", to: "track_parcel" },
    { query: "包裹到哪了", to: "track_parcel" },
  ]);
});

test("the library finds drafts by their words, and published skills by a request", async () => {
  expect(names((await get("/library?q=trace_parcel")).items)).toEqual(["trace_parcel"]);
  expect((await get("/library?q=which couriers have my parcels")).items[0]).toMatchObject({
    name: "track_parcel",
    related: true,
  });
  expect(names((await get("/library?q=parcels&tag=post")).items)).toEqual(["track_parcel"]);
  const all = await get("/library?q=parcels");
  const second = await get("/library?q=parcels&limit=2&page=2");
  expect([all.total, second.items]).toEqual([3, all.items.slice(2)]);
  expect(await get("/library?q=xyzzy")).toEqual({ items: [], total: 0 });
});
