import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer } from "@/test/server";

const lab = {};
const send = (request, body, headers) => {
  const [method, path] = request.replace("USER", lab.user).split(" ");
  return lab.server.admin(method, path, { body, headers });
};
const shop = (headers) => ({ type: "http", base_url: "https://shop.example.com", headers });

beforeAll(async () => {
  lab.server = await startTestServer({
    SKILLYARD_EMBEDDING_MODEL: "none",
    OPENAI_BASE_URL: "https://models.example.com/v1",
    OPENAI_API_KEY: "a-key-from-the-environment",
    OPENAI_MODEL: "theirs",
  });
  await lab.server.agent("support");
  await lab.server.connect("shop", shop({ "x-key": "first-secret" }));
  for (const name of ["greet", "old", "new", "newer"]) await lab.server.publish({ name, result: "one" });
  await send("PUT /skills/greet?channel=staging", { description: "Staged.", result: "two" });
  const url = "https://hooks.example.com/a";
  await send("POST /alerts/destinations", { name: "hook", type: "webhook", url, events: ["rollout.ready"] });
  await send("POST /users", { email: "admin@example.com", role: "admin", password: "a long password" });
  lab.user = (
    await send("POST /users", { email: "a@example.com", role: "viewer", password: "a long password" })
  ).body.id;
});
afterAll(() => lab.server?.close());

const HOOK = "PATCH /alerts/destinations/hook";

// Where nothing is there to GET, an edit's answer has the ETag.
test.each([
  ["PUT /connections/shop", ["GET /connections/shop"], shop({ "x-key": "their-secret" }), shop({})],
  ["PATCH /agents/support", ["GET /agents/support"], { roles: ["theirs"] }, { roles: ["mine"] }],
  [
    "PATCH /settings/runtime",
    ["GET /settings/runtime"],
    { capability_ceiling: { skills: ["a"] } },
    { approval_minutes: 5 },
  ],
  ["PUT /settings/data", ["GET /settings/data"], { retention_days: 90 }, { retention_days: 40 }],
  [
    "PUT /settings/stats",
    ["PUT /settings/stats", { zombie_days: 9 }],
    { zombie_days: 10 },
    { zombie_days: 11 },
  ],
  [HOOK, [HOOK, {}], { url: "https://hooks.example.com/b" }, { url: "https://hooks.example.com/c" }],
  ["PATCH /users/USER", ["PATCH /users/USER", { role: "viewer" }], { role: "operator" }, { role: "admin" }],
  ["POST /tags/merges", ["GET /tags"], { tags: ["a"], into: "b" }, { tags: ["a"], into: "c" }],
  ["PUT /skills/greet/rollout", ["GET /skills/greet/rollout"], { min_hours: 48 }, { min_hours: 24 }],
  ["PUT /skills/old/deprecation", ["GET /skills/old"], { successor: "new" }, { successor: "newer" }],
  ["PATCH /skills/new/access", ["GET /skills/new"], { allowed_agents: [] }, { allowed_agents: ["support"] }],
])("%s refuses a stale edit, and takes one with no guard", async (edit, read, theirs, mine) => {
  const ifMatch = { "if-match": (await send(...read)).headers.get("etag") };
  expect((await send(edit, theirs, ifMatch)).status).toBe(200);
  const audited = await lab.server.services.db.auditEvent.count();
  expect(await send(edit, mine, ifMatch)).toMatchObject({
    status: 412,
    body: { detail: expect.stringContaining("has changed since you read it") },
  });
  expect(await lab.server.services.db.auditEvent.count()).toBe(audited);
  expect((await send(edit, mine)).status).toBe(200);
});

test("of two that start from one reading, one is saved, and the other is told what is stored but no secret", async () => {
  const ifMatch = { "if-match": (await send("GET /connections/shop")).headers.get("etag") };
  const save = (name) => send("PUT /connections/shop", shop({ [name]: "a-new-secret" }), ifMatch);
  const answers = await Promise.all([save("x-one"), save("x-two")]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 412]);
  const { body } = answers.find(({ status }) => status === 412);
  expect(body.current.settings).toEqual((await send("GET /connections/shop")).body.settings);
  expect(JSON.stringify(body)).not.toContain("a-new-secret");

  await send("DELETE /connections/shop");
  expect((await save("x-one")).body).toMatchObject({
    status: 412,
    detail: expect.stringContaining("removed"),
  });
});

test("fields guard only themselves, and the refusal names those that changed", async () => {
  await send("PATCH /agents/support", { description: "Theirs.", roles: [] });
  const edit = (if_match) => send("PATCH /agents/support", { temperature: 1, if_match });
  expect((await edit({ roles: [], description: "" })).body.detail).toContain(", in description.");
  expect((await edit({ roles: [], temperature: null })).status).toBe(200);
});

test("If-None-Match keeps a connection that exists, and a save's ETag guards the next", async () => {
  const create = (secret) =>
    send("PUT /connections/crm", shop({ "x-key": secret }), { "if-none-match": "*" });
  const ifMatch = { "if-match": (await create("first-secret")).headers.get("etag") };
  expect((await create("second-secret")).status).toBe(412);
  expect((await send("PUT /connections/crm", shop({}), ifMatch)).status).toBe(200);
  expect((await send("PUT /connections/crm", shop({}), ifMatch)).status).toBe(412);
});

test("the ETag of the environment's model connection guards the save that replaces it", async () => {
  const ifMatch = { "if-match": (await send("GET /connections/model")).headers.get("etag") };
  const model = { type: "model", base_url: "https://models.example.com/v1", model: "mine" };
  expect((await send("PUT /connections/model", model, ifMatch)).status).toBe(200);
  expect((await send("PUT /connections/model", model, ifMatch)).status).toBe(412);
});
