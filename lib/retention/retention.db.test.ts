import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newCallId } from "@/lib/calls/call-id";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { eventually } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { BATCH_ROWS } from "./delete-batch";
import { deleteOldPayloads } from "./delete-old-payloads";

const code = (body: string) => ({
  input_schema: { type: "object", additionalProperties: true },
  files: { "main.ts": `export const run = (input, ctx) => ${body};` },
});

let server: TestServer;
let agent: TestAgent;
beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("support");
  await server.admin("PATCH", "/settings/runtime", { body: { approval_minutes: 30 * 24 * 60 } });
  await server.connect("mail", { type: "email", transport: "outbox", from: "shop@example.com" });
  await server.publish({ name: "echo", ...code("input") });
  await server.publish({ name: "broken", ...code("input.a.b") });
  await server.publish({ name: "guarded", approval: "human", ...code("input") });
  await server.publish({
    name: "send",
    approval: "none",
    capabilities: { connections: ["mail"] },
    ...code("ctx.email(input)"),
  });
});
afterAll(() => server?.close());

const get = async (path: string) => (await server.admin("GET", path)).body;
const keepFor = (retention_days: unknown) =>
  server.admin("PUT", "/settings/data", { body: { retention_days } });
const statusOf = async ({ call_id }) => (await server.admin("GET", `/calls/${call_id}`)).status;
const decide = ({ call_id }) =>
  server.admin("POST", `/approvals/${call_id}`, { body: { decision: "approve" } });
const upload = async () =>
  (await agent.request("POST", "/artifacts?filename=a.txt", { body: "words" })).body.id;

async function wouldGo(retention_days: number) {
  const { body } = await server.admin("POST", "/settings/data/preview", { body: { retention_days } });
  return Object.fromEntries(
    body.deletes.filter(({ rows }) => rows > 0).map(({ kind, rows }) => [kind, rows]),
  );
}

test("payloads go after 30 days, their counts stay, and a link says why", async () => {
  expect(await get("/settings/data")).toEqual({
    retention_days: 30,
    oldest_call_at: null,
    calls_deleted_before: null,
  });
  const old = [await agent.call("echo"), await agent.call("echo"), await agent.call("broken")];
  const times = (await server.services.db.call.findMany()).map(({ startedAt }) => startedAt.getTime());
  const [from, to] = [Math.min(...times), Math.max(...times) + 1].map((ms) => new Date(ms).toISOString());
  server.advanceClock(30 * DAY_MS - HOUR_MS);
  expect(await deleteOldPayloads(server.services)).toEqual({});
  const young = await agent.call("echo");
  server.advanceClock(2 * HOUR_MS);
  const stats = await get("/stats/skills");
  expect(stats.items).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: "echo", calls: 3, failures: 0 }),
      expect.objectContaining({ name: "broken", calls: 1, failures: 1 }),
    ]),
  );

  await server.restart();
  await eventually(async () => expect((await get("/settings/data")).calls_deleted_before).not.toBeNull());
  expect((await get("/calls")).items.map(({ call_id }) => call_id)).toEqual([young.call_id]);
  expect(await get("/stats/skills")).toEqual(stats);
  for (const [range, calls] of Object.entries({
    [`from=${from}`]: 3,
    [`to=${to}`]: 2,
    [`from=${from}&to=${to}`]: 2,
  })) {
    const { items } = await get(`/stats/skills?${range}`);
    expect(items.find(({ name }) => name === "echo").calls, range).toBe(calls);
  }

  await keepFor(365);
  for (const request of [server.admin, agent.request]) {
    const { status, body } = await request("GET", `/calls/${old[0].call_id}`);
    expect([status, body.detail]).toEqual([404, expect.stringContaining("past the retention period")]);
  }
  for (const id of [newCallId(server.services.now()), randomUUID(), "x"]) {
    expect((await get(`/calls/${id}`)).detail).toBe("No call has this id.");
  }
});

test("a shorter time deletes what its preview counted from every store, but nothing that a waiting call needs", async () => {
  const { db, now } = server.services;
  const rollout = rolloutOf(server, "echo");
  await rollout.stage(code("({ changed: true })"), { auto: false, share: 0 });
  const { call_id } = await agent.call("echo", { words: "private" });
  await eventually(() => db.callSample.findUniqueOrThrow({ where: { callId: call_id } }));
  await rollout.request("POST", "/rollout/replay", { limit: 1 });
  await rollout.until(({ pairs, routing }) => pairs === 1 && routing);
  await rollout.request("POST", "/rollout/decision", { decision: "reject" });
  await agent.call("send", { to: "ann@example.com", subject: "Hello", text: "private" });
  await agent.request("POST", "/search", { body: { query: "private words" } });
  await eventually(async () => expect(await db.search.count()).toBe(1));
  const talk = { owner: "someone", sealedTitle: "", sealed: "", updatedAt: now() };
  const busy = { ...talk, id: randomUUID() };
  const expiresAt = new Date(now().getTime() + 4 * DAY_MS);
  await db.lease.create({ data: { name: `conversation ${busy.id}`, holder: "a turn", expiresAt } });
  await db.playgroundConversation.createMany({ data: [{ ...talk, id: randomUUID() }, busy] });
  await decide(await agent.call("guarded", { n: 1 }));
  await upload();
  const file = await upload();
  const waiting = await agent.call("guarded", { file });
  const lateDecided = await agent.call("guarded", { n: 2 });

  server.advanceClock(3 * DAY_MS);
  await decide(lateDecided);
  // Samples wait in memory and are stored in order. One stored after the sweep would stay until the next.
  await eventually(async () =>
    expect(await db.callSample.count({ where: { callId: lateDecided.call_id } })).toBe(1),
  );
  expect(await wouldGo(365)).toEqual({});
  expect(await wouldGo(2)).toEqual({
    calls: 4,
    approvals: 1,
    artifacts: 1,
    recorded_calls: expect.any(Number),
    rollout_samples: 1,
    rollout_requests: 1,
    searches: 1,
    outbox_messages: 1,
    conversations: 1,
  });

  await keepFor(2);
  await eventually(async () =>
    expect(await db.playgroundConversation.findMany()).toMatchObject([{ id: busy.id }]),
  );
  expect(await wouldGo(2)).toEqual({});
  const kept = [waiting.call_id, lateDecided.call_id].sort();
  expect((await db.call.findMany()).map(({ id }) => id).sort()).toEqual(kept);
  expect((await db.approval.findMany()).map(({ callId }) => callId).sort()).toEqual(kept);
  expect(await db.artifact.findMany()).toMatchObject([{ id: file }]);
  expect(await db.rolloutPair.findMany()).toMatchObject([{ sealedDetail: null }]);
  expect(await db.rollout.findMany({ include: { routing: true } })).toMatchObject([{ routing: null }]);
  expect([await db.search.count(), await db.outboxMessage.count()]).toEqual([0, 0]);
  expect((await decide(waiting)).body.status).toBe("succeeded");
  expect(await statusOf(waiting)).toBe(200);
});

test("sweeps that run at once delete each of many calls once, and pass over a running one", async () => {
  const { db, now } = server.services;
  const startedAt = new Date(now().getTime() - 10 * DAY_MS);
  const call = {
    startedAt,
    skill: "echo",
    agent: "bulk",
    callerId: "x",
    origin: "live",
    durationMs: 1,
    detail: "{}",
  };
  const count = 3 * BATCH_ROWS + 7;
  const ended = Array.from({ length: count }, () => ({
    ...call,
    id: newCallId(startedAt),
    status: "succeeded",
    endedAt: startedAt,
  }));
  await db.call.createMany({ data: [...ended, { ...call, id: newCallId(startedAt), status: "running" }] });

  expect(await deleteOldPayloads(server.services, AbortSignal.abort())).toEqual({});
  const sweeps = await Promise.all([1, 2, 3].map(() => deleteOldPayloads(server.services)));
  expect(sweeps.reduce((sum, { calls = 0 }) => sum + calls, 0)).toBe(count);
  expect(await db.call.findMany({ where: { agent: "bulk" } })).toMatchObject([{ status: "running" }]);
});

test("only an admin sets it, to a sensible number, and the change is audited", async () => {
  const operator = (await server.admin("POST", "/tokens", { body: { name: "o", role: "operator" } })).body
    .token;
  expect(
    (await server.client(operator)("PUT", "/settings/data", { body: { retention_days: 9 } })).status,
  ).toBe(403);
  for (const days of [0, -1, 1.5, 3_651, "7", null]) {
    expect((await keepFor(days)).body.errors).toEqual([
      {
        path: "retention_days",
        code: expect.any(String),
        message: "Use a whole number of days from 1 to 3650.",
      },
    ]);
  }
  await keepFor(60);
  await keepFor(90);
  await keepFor(90);
  const [newest] = (await get("/audit?subject=retention_days")).items;
  expect(newest).toMatchObject({ before: { retention_days: 60 }, after: { retention_days: 90 } });
});
