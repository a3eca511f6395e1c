import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { newCallId } from "@/lib/calls/call-id";
import { AnswerMeter, MAX_RESPONSE_BYTES, MAX_RESPONSE_BYTES_HELD } from "@/lib/connectors/http/answer-meter";
import { MAX_BODY_BYTES_HELD } from "@/lib/platform/load";
import { ADMIN_TOKEN, startTestServer } from "@/test/server";
import { shopStep } from "@/test/skill-lab";
import { startUpstream } from "@/test/upstream";

const PATIENCE = { timeout: 20_000 };
const lab = { held: [] };

beforeAll(async () => {
  lab.upstream = await startUpstream(({ url }, response) => {
    if (url === "/hang") return new Promise((resolve) => lab.held.push(resolve));
    if (url !== "/flood") return {};
    const pour = () => response.destroyed || response.write(Buffer.alloc(65_536), pour);
    pour();
  });
  lab.server = await startTestServer({ SKILLYARD_MAX_REQUESTS: "4" });
  lab.agent = await lab.server.agent("busy");
  await lab.server.connect("shop", { type: "http", base_url: lab.upstream.url });
  const paths = { fine: "fine", flood: "flood", hang: "hang", hang_too: "hang" };
  for (const [name, path] of Object.entries(paths))
    await lab.server.publish({ name, steps: [shopStep("get", `GET /${path}`)] });
});
afterAll(() => Promise.all([lab.server?.close(), lab.upstream?.close()]));

const call = (name, body = {}) => lab.agent.request("POST", `/skills/${name}/call`, { body });
const expectFine = async () => expect((await call("fine")).body.status).toBe("succeeded");

/** A request whose body never comes. */
async function stall(path, token, length) {
  const headers = { authorization: `Bearer ${token}`, "content-length": length, expect: "100-continue" };
  const stalled = request(`${lab.server.url}/api/v1${path}`, { method: "POST", headers }).on(
    "error",
    () => {},
  );
  onTestFinished(() => stalled.destroy());
  await once(stalled, "continue");
}

test("a skill that hangs gets half of the room, and a full server refuses at once", async () => {
  const hanging = [call("hang"), call("hang")];
  await expect.poll(() => lab.held, PATIENCE).toHaveLength(2);
  expect((await call("hang")).status).toBe(429);
  await expectFine();

  hanging.push(call("hang_too"), call("hang_too"));
  await expect.poll(() => lab.held, PATIENCE).toHaveLength(4);
  const refused = await call("fine");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "1"]);
  for (const answer of lab.held) answer({});
  expect((await Promise.all(hanging)).map(({ body }) => body.status)).toEqual(Array(4).fill("succeeded"));
  await expectFine();
});

test("one batch gets no more of a skill's room than separate calls do", async () => {
  const tool_calls = Array.from({ length: 5 }, (_, at) => ({
    id: `call_${at}`,
    type: "function",
    function: { name: "fine", arguments: "{}" },
  }));
  lab.upstream.received.length = 0;
  await lab.agent.request("POST", "/tool-calls", { body: { tool_calls } });
  expect(lab.upstream.to("/fine")).toHaveLength(2);
  expect(await lab.server.services.db.call.count({ where: { skill: "fine", errorKind: "limit" } })).toBe(3);
  await expectFine();
});

test("an upstream that never stops sending fails only its own call", async () => {
  const [flooded] = await Promise.all([call("flood"), expectFine()]);
  expect(flooded.body.error).toMatchObject({
    kind: "limit",
    message: expect.stringContaining("more than 10 MB"),
  });
});

test("long answers share a limit, which short ones never meet", () => {
  const meters = Array.from(
    { length: MAX_RESPONSE_BYTES_HELD / MAX_RESPONSE_BYTES },
    () => new AnswerMeter("It"),
  );
  for (const meter of meters) meter.add(MAX_RESPONSE_BYTES);
  expect(() => new AnswerMeter("It").add(100_000)).toThrow("too many others");
  expect(() => new AnswerMeter("It").add(1_000)).not.toThrow();
  for (const meter of meters) meter.reset();
  expect(() => meters[0].add(100_000)).not.toThrow();
  meters[0].reset();
});

test("slow clients take no room from calls, and large bodies share a limit", async () => {
  for (let at = 0; at < 8; at++) await stall("/skills/fine/call", lab.agent.key, 100);
  await expectFine();

  for (let at = 0; at < 8; at++) await stall("/import?filename=a.json", ADMIN_TOKEN, MAX_BODY_BYTES_HELD / 8);
  const body = JSON.stringify({ user_request: "x".repeat(200_000) });
  expect((await call("fine", body)).status).toBe(200);

  const { bodyBytes } = lab.server.services.load;
  expect(bodyBytes.take(MAX_BODY_BYTES_HELD)).toBe(true);
  expect((await call("fine", body)).status).toBe(503);
  const chunked = request(`${lab.server.url}/api/v1/skills/fine/call`, {
    method: "POST",
    headers: { authorization: `Bearer ${lab.agent.key}` },
  });
  chunked.write(body);
  expect((await once(chunked.end(), "response"))[0].resume().statusCode).toBe(503);
  await expectFine();
  bodyBytes.give(MAX_BODY_BYTES_HELD);
  await expect.poll(() => bodyBytes.used, PATIENCE).toBe(0);
  expect((await call("fine", body)).status).toBe(200);
});

test("a record that cannot be stored fails alone in its group", async () => {
  const { db, callLog } = lab.server.services;
  const stored = await db.call.findFirstOrThrow();
  const records = ["fine", "holds\0nul", "fine"].map((skill) => ({
    ...stored,
    id: newCallId(new Date()),
    skill,
  }));
  const outcomes = await Promise.allSettled(records.map((record) => callLog.record(record)));
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(await db.call.count({ where: { id: { in: records.map(({ id }) => id) } } })).toBe(2);
});

test("a write whose record took too long is not run, since a repeat may have taken its place", async () => {
  await lab.server.publish({ name: "late", approval: "none", steps: [shopStep("pay", "POST /late")] });
  const { callLog } = lab.server.services;
  const record = callLog.record.bind(callLog);
  vi.spyOn(callLog, "record").mockImplementationOnce((given) =>
    record(given).then(() => lab.server.advanceClock(16_000)),
  );
  expect((await call("late")).body.error.message).toContain("was not run");
  expect(lab.upstream.to("/late")).toEqual([]);
});

test("a stop waits for a write whose client has left", async () => {
  const steps = [
    shopStep("first", "POST /hang"),
    shopStep("second", "POST /second", { depends_on: ["first"] }),
  ];
  await lab.server.publish({ name: "two_steps", approval: "none", steps });
  lab.held.length = 0;
  const headers = { authorization: `Bearer ${lab.agent.key}` };
  const leaving = request(`${lab.server.url}/api/v1/skills/two_steps/call`, {
    method: "POST",
    headers,
  }).end();
  await expect.poll(() => lab.held, PATIENCE).toHaveLength(1);
  await once(leaving.destroy(), "error");
  const restarting = lab.server.restart();
  setTimeout(() => lab.held[0]({}), 300);
  await restarting;
  expect((await lab.server.admin("GET", "/calls?skill=two_steps")).body.items).toMatchObject([
    { status: "succeeded" },
  ]);
});
