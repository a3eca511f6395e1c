import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { callerFor } from "@/lib/access/caller";
import { createMcpApi } from "@/lib/api/mcp/create-mcp-api";
import { callByName } from "@/lib/runtime/call-by-name";
import { connectMcp, REVISIONS } from "@/test/mcp-clients";
import { startMcpServer } from "@/test/mcp-server";
import { shopStep, skillLab } from "@/test/skill-lab";

const [MODERN, LEGACY] = REVISIONS;
const SECRET = "render-secret-0123456789";
const DONE = { content: [{ type: "text", text: "done" }] };
const STAGES = [
  { progress: 0, total: 2, message: "queued" },
  { progress: 0.5, total: 2 },
  { progress: 2, total: 2, message: "stored" },
];
const until = (check) => vi.waitFor(check, { timeout: 10_000 });

/** The requests that wait in a server, each until it is finished or cancelled. */
let held = [];
const hold = (signal) =>
  new Promise((finish) => {
    held.push({ signal, finish: () => finish(DONE) });
    signal?.addEventListener("abort", () => finish(DONE));
  });
const tell = async ({ mcpReq }, stages) => {
  const progressToken = mcpReq._meta?.progressToken;
  for (const stage of progressToken === undefined ? [] : stages)
    await mcpReq.notify({ method: "notifications/progress", params: { ...stage, progressToken } });
  return DONE;
};
const TOOLS = [
  { name: "render", run: (_input, context) => tell(context, STAGES) },
  { name: "blab", run: (_input, context) => tell(context, [{ progress: 1, message: `as ${SECRET}` }]) },
  { name: "hold", run: (_input, { mcpReq }) => hold(mcpReq.signal) },
];

const lab = skillLab(async (_request, response) => {
  await hold();
  response.end("paid");
});
const servers = [];
const step = (connection, tool, more) => ({ id: tool, action: "mcp", connection, params: { tool }, ...more });

beforeAll(async () => {
  const publish = (name, steps, more) => lab.server.publish({ name, steps, approval: "none", ...more });
  for (const name of ["modern", "legacy"]) {
    const server = await startMcpServer(TOOLS, { sessions: name === "legacy" });
    servers.push(server);
    await lab.server.connect(name, { type: "mcp", url: server.url, headers: { "x-api-key": SECRET } });
    await publish(`${name}_render`, [step(name, "render")]);
    await publish(`${name}_read`, [step(name, "hold", { effect: "read" })]);
    await publish(`${name}_write`, [step(name, "hold")]);
    await publish(`${name}_hasty`, [step(name, "hold")], { timeout_ms: 1_000 });
  }
  await publish("twice", [step("modern", "render"), step("modern", "render", { id: "again" })]);
  await publish("blab", [step("modern", "blab")]);
  await publish("asks_render", [step("modern", "render")], { approval: "confirm" });
  await publish("asks_write", [step("modern", "hold")], { approval: "confirm" });
  await publish("pay", [shopStep("pay", "POST /payments")]);
});
beforeEach(() => {
  held = [];
});
afterAll(() => Promise.all(servers.map((server) => server.close())));

const connect = (revision, options, key = lab.agent.key) =>
  connectMcp(lab.server.url, key, revision, options);
const accepting = { answer: () => ({ action: "accept", content: {} }) };

async function progressOf(client, name) {
  const heard = [];
  await client.callTool({ name }, { onprogress: (progress) => heard.push(progress) });
  return heard;
}

/** Starts a call, and resolves once it waits in its server. */
async function begin(client, name) {
  const [controller, before] = [new AbortController(), held.length];
  const result = client.callTool({ name }, { signal: controller.signal }).catch((error) => error);
  await until(() => expect(held).toHaveLength(before + 1));
  return { ...held[before], result, cancel: () => controller.abort() };
}

const count = async (skill) => lab.server.services.db.call.count({ where: { skill } });

/** The record of a skill's call number `nth`, once it has ended. */
function ended(skill, nth) {
  return until(async () => {
    const calls = await lab.server.services.db.call.findMany({ where: { skill }, orderBy: { id: "asc" } });
    expect(calls[nth]?.endedAt).toBeTruthy();
    return (await lab.agent.request("GET", `/calls/${calls[nth].id}`)).body;
  });
}

/** Options for a client whose connections can be cut under it. */
function cuttable(headers) {
  const line = new AbortController();
  const options = { headers, fetch: (url, init) => fetch(url, { ...init, signal: line.signal }) };
  return { options, cut: () => line.abort() };
}

describe.each(REVISIONS)("a client of %s", (revision) => {
  describe.each(["modern", "legacy"])("and a %s server", (server) => {
    test("hears the server's progress", async () => {
      expect(await progressOf(await connect(revision), `${server}_render`)).toEqual(STAGES);
    });

    test.each([
      ["read", undefined],
      ["write", true],
    ])("cancels a %s there, and the log says so", async (what, mayHaveWritten) => {
      const skill = `${server}_${what}`;
      const nth = await count(skill);
      const call = await begin(await connect(revision), skill);
      call.cancel();
      await until(() => expect(call.signal.aborted).toBe(true));
      const record = await ended(skill, nth);
      expect(record).toMatchObject({ status: "failed", error: { kind: "cancelled" } });
      expect(record.may_have_written).toBe(mayHaveWritten);
      expect(record.error.message.includes("Nothing was changed")).toBe(!mayHaveWritten);
    });
  });

  test("follows a call that its user confirmed", async () => {
    const client = await connect(revision, accepting);
    expect((await progressOf(client, "asks_render")).slice(-3)).toEqual(STAGES);
    const call = await begin(client, "asks_write");
    call.cancel();
    await until(() => expect(call.signal.aborted).toBe(true));
  });

  test("cannot cut off a write that no MCP server would hear of", async () => {
    const nth = await count("pay");
    const client = await connect(revision);
    const call = await begin(client, "pay");
    call.cancel();
    await client.listTools();
    call.finish();
    expect(await ended("pay", nth)).toMatchObject({ status: "succeeded" });
  });
});

test.each(["modern", "legacy"])("a timeout cancels the request in a %s server", async (server) => {
  expect(await lab.agent.call(`${server}_hasty`)).toMatchObject({ error: { kind: "timeout" } });
  await until(() => expect(held[0].signal.aborted).toBe(true));
});

test("progress keeps rising over several requests, and holds no secret", async () => {
  const client = await connect(MODERN);
  expect((await progressOf(client, "twice")).map(({ progress }) => progress)).toEqual([0, 0.5, 2, 3, 3.5, 5]);
  const [{ message }] = await progressOf(client, "blab");
  expect(message).toMatch(/^as /);
  expect(message).not.toContain(SECRET);
});

test("a cancellation stops no call of the same number by another client, user or agent", async () => {
  const sent = [];
  const recording = (url, init) => {
    sent.push(init);
    return fetch(url, init);
  };
  const mine = await begin(await connect(LEGACY, { fetch: recording }), "modern_read");
  const sibling = await begin(await connect(LEGACY), "modern_read");
  const { headers, body } = sent.at(-1);
  const params = { requestId: JSON.parse(body).id };
  const other = await lab.server.agent("other");
  for (const forged of [{ authorization: `Bearer ${other.key}` }, { "x-user-id": "eve" }]) {
    const response = await fetch(`${lab.server.url}/api/mcp`, {
      method: "POST",
      headers: { ...Object.fromEntries(new Headers(headers)), ...forged },
      body: JSON.stringify({ jsonrpc: "2.0", method: "notifications/cancelled", params }),
    });
    expect(response.status).toBe(202);
  }
  sibling.cancel();
  await until(() => expect(sibling.signal.aborted).toBe(true));
  mine.finish();
  expect((await mine.result).isError).toBe(false);
});

test("with no session, a number that two calls share cancels neither", async () => {
  const send = (message) =>
    fetch(`${lab.server.url}/api/mcp`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${lab.agent.key}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", ...message }),
    }).then((response) => response.text());
  const call = () => send({ id: 1, method: "tools/call", params: { name: "modern_write" } });
  const cancel = () => send({ method: "notifications/cancelled", params: { requestId: 1 } });
  const both = [call(), call()];
  await until(() => expect(held).toHaveLength(2));
  await cancel();
  for (const { finish } of held) finish();
  for (const answer of await Promise.all(both)) expect(answer).toContain('"isError":false');
  const alone = call();
  await until(() => expect(held).toHaveLength(3));
  await cancel();
  expect(await alone).toContain("cancelled");
});

test("a skill that calls one writing tool twice is not cut off between the two", async () => {
  const steps = ["debit", "credit"].map((id) => ({ id, action: "skill", params: { name: "modern_write" } }));
  await lab.server.publish({ name: "transfer", approval: "none", steps });
  const client = await connect(MODERN);
  const call = await begin(client, "transfer");
  call.cancel();
  await client.listTools();
  call.finish();
  await until(() => expect(held).toHaveLength(2));
  held[1].finish();
  expect(await ended("transfer", 0)).toMatchObject({ status: "succeeded" });
});

test("a write that waits behind its twin is made, if that is cancelled before it wrote", async () => {
  const { services } = lab.server;
  const steps = [step("modern", "hold", { effect: "read" }), step("modern", "render")];
  await lab.server.publish({ name: "look_first", approval: "none", steps });
  const first = await begin(
    await connect(MODERN, { headers: { "x-conversation-id": "twin" } }),
    "look_first",
  );
  const caller = callerFor(services.keyring.agent("lab"), { conversationId: "twin" });
  const second = callByName(services, "look_first", { caller, arguments: {} });
  first.cancel();
  await until(() => expect(held).toHaveLength(2));
  held[1].finish();
  expect((await second).answer.status).toBe("succeeded");
});

test("a cancellation that reaches another replica stops the call", async () => {
  const replica = createServer();
  replica.on("request", createMcpApi(lab.server.services, replica));
  await once(replica.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void replica.close().closeAllConnections());
  const balanced = (url, init) =>
    fetch(
      init.body?.includes("notifications/cancelled")
        ? `http://127.0.0.1:${replica.address().port}/api/mcp`
        : url,
      init,
    );
  const call = await begin(await connect(LEGACY, { fetch: balanced }), "legacy_read");
  call.cancel();
  await until(() => expect(call.signal.aborted).toBe(true));
});

describe("a lost connection", () => {
  test.each([
    [LEGACY, { "x-conversation-id": "lost" }],
    [MODERN, { "idempotency-key": "lost" }],
  ])("on %s with %j leaves the write running, and a retry gets its answer", async (revision, headers) => {
    const nth = await count("modern_write");
    const { options, cut } = cuttable(headers);
    const call = await begin(await connect(revision, options), "modern_write");
    cut();
    const again = await connect(revision, { headers });
    call.finish();
    expect(await ended("modern_write", nth)).toMatchObject({ status: "succeeded" });
    expect((await again.callTool({ name: "modern_write" })).isError).toBe(false);
    expect(held).toHaveLength(1);
  });

  test("that counts as a cancellation does not let a retry write twice", async () => {
    const nth = await count("modern_write");
    const headers = { "x-conversation-id": "cut" };
    const { options, cut } = cuttable(headers);
    await begin(await connect(MODERN, options), "modern_write");
    cut();
    await ended("modern_write", nth);
    const retried = await (await connect(MODERN, { headers })).callTool({ name: "modern_write" });
    expect(retried.content[0].text).toContain("may have been made");
    expect(held).toHaveLength(1);
  });
});
