import { randomUUID } from "node:crypto";
import OpenAI from "openai";
import { beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { LEASE_MS } from "@/lib/platform/lease";
import { chatLab, GET_ORDER, REFUND_ORDER } from "@/test/chat-lab";
import { expectSoon, until } from "@/test/eventually";
import { prepareOutage } from "@/test/outage";
import { shopStep } from "@/test/skill-lab";

let onPay: (() => Promise<unknown>) | undefined;
let outage: (isOn: boolean) => Promise<unknown>;
const lab = chatLab(async () => {
  await onPay?.();
  return { receipt: `receipt-${lab.upstream.received.length}` };
});
const PAYS = { calls: [{ name: "pay" }] };
const FAILS = { error: { status: 500 } };
const payments = () => lab.upstream.to("/pay").length;
const lastSent = () => JSON.stringify(lab.model.requests.at(-1).messages);
const newWords = () => [{ role: "user", content: `Pay ${randomUUID()}` }];
const client = () =>
  new OpenAI({ baseURL: `${lab.server.url}/api/v1`, apiKey: lab.agent.key, maxRetries: 0 });

/** As a model does: it pays unless it has been told of a payment. */
const sensible = ({ messages }) => (messages.at(-1).role === "tool" ? "Paid." : PAYS);

beforeAll(async () => {
  await lab.server.publish({ name: "pay", approval: "none", steps: [shopStep("a", "POST /pay")] });
  outage = await prepareOutage(lab.server);
});
beforeEach(() => {
  onPay = undefined;
  lab.model.script();
  lab.model.always(sensible);
});

function sender(streams) {
  return (request, key?, signal?) => {
    const { completions } = client().chat;
    const options = { headers: key && { "idempotency-key": key }, signal };
    return streams
      ? completions.stream({ model: "any", ...request }, options).finalChatCompletion()
      : completions.create({ model: "any", ...request }, options);
  };
}
const send = sender(false);
const PAID = { choices: [{ message: { content: "Paid." } }] };

async function failsAfterPaying(sending) {
  onPay = () => outage(true);
  await expect(sending()).rejects.toThrow();
  onPay = undefined;
}

describe.each([false, true])("the database fails after a write, streamed: %s", (streams) => {
  const send = sender(streams);

  test.each([
    ["the same key", {}, "one", "one"],
    ["a new key", { user: "ada" }, "one", "two"],
    ["no key", { user: "ada" }, undefined, undefined],
  ])("a resend with %s goes on from that write", async (_name, fields, first, second) => {
    const request = { messages: newWords(), ...fields };
    const keyOf = (name) => name && `${name} ${request.messages[0].content}`;
    await failsAfterPaying(() => send(request, keyOf(first)));
    await outage(false);
    await expectSoon(() => send(request, keyOf(second))).toMatchObject(PAID);
    expect([payments(), lastSent()]).toEqual([1, expect.stringContaining("receipt-1")]);

    // Now that it is answered, its keys give that answer, and its words alone ask for another payment.
    await send(request, keyOf(first));
    await send(request, keyOf(second));
    expect(payments()).toBe(first ? 1 : 3);
  });

  test("a resend that could be anybody's is refused, and says what to do", async () => {
    const request = { messages: newWords() };
    await failsAfterPaying(() => send(request));
    await outage(false);
    await expect(send(request)).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining("X-User-Id"),
    });
    expect(payments()).toBe(1);
  });
});

test("an answer is given even if the database fails at its very end, and is then over", async () => {
  const request = { messages: newWords(), user: "ada" };
  const kept = () => lab.server.services.db.sealedValue.count({ where: { scope: "turn" } });
  const before = await kept();
  lab.model.script(PAYS, () => outage(true).then(() => "Paid."));
  expect(await send(request)).toMatchObject(PAID);
  await outage(false);
  await expectSoon(kept).toBe(before);
  lab.model.always(sensible);
  await send(request);
  expect(payments()).toBe(2);
});

test("after a crash, a key goes on from its write, which is not made again even if the model asks", async () => {
  const [request, key] = [{ messages: newWords() }, randomUUID()];
  await failsAfterPaying(() => send(request, key));
  // The server that starts next finds a lease that nobody renews, and a write that never ended.
  await lab.server.restart();
  await outage(false);
  await expect(send(request, key)).rejects.toMatchObject({ status: 409 });
  lab.server.advanceClock(10 * LEASE_MS);
  const { db } = lab.server.services;
  await expectSoon(() => db.call.count({ where: { status: "running" } })).toBe(0);
  lab.model.script(PAYS, "Please check.");
  expect(await send(request, key)).toMatchObject({ choices: [{ message: { content: "Please check." } }] });
  expect([payments(), lastSent()]).toEqual([1, expect.stringContaining("Outcome unknown")]);
});

test("a resend that is first to find its write overdue learns that the outcome is unknown", async () => {
  const request = { messages: newWords(), user: "ada" };
  await failsAfterPaying(() => send(request));
  await lab.server.restart();
  await lab.server.services.periodicJobs.stop();
  await outage(false);
  lab.server.advanceClock(10 * LEASE_MS);
  await send(request);
  expect([payments(), lastSent()]).toEqual([1, expect.stringContaining("Outcome unknown")]);
  await lab.server.restart();
});

test("a round that broke off with its client and the database leaves no call unanswered", async () => {
  const request = { messages: newWords(), user: "ada" };
  const leave = new AbortController();
  const { callLog } = lab.server.services;
  const record = vi.spyOn(callLog, "record");
  lab.model.script(PAYS, () => {
    record.mockImplementationOnce(async () => {
      leave.abort();
      // The server hears of it before it answers a later request.
      await lab.server.admin("GET", "/health");
      throw new Error("The database is away");
    });
    return { calls: [GET_ORDER] };
  });
  await expect(send(request, undefined, leave.signal)).rejects.toThrow();
  lab.model.script("Paid.");
  await send(request);
  record.mockRestore();
  expect(lab.model.requests.at(-1).messages.at(-1).content).toContain("receipt-1");
});

test("a model that goes on may ask again for its last writes, which are not made again", async () => {
  const request = { messages: newWords(), user: "ada" };
  const both = { calls: [1, 2].map((bill) => ({ name: "pay", arguments: { bill } })) };
  lab.model.script(both, FAILS, both, "Paid.");
  await expect(send(request)).rejects.toThrow();
  expect([(await send(request)).skillyard.repeated_call_ids.length, payments()]).toEqual([2, 2]);
});

test("after a crash before any write, a key runs afresh", async () => {
  const [request, key] = [{ messages: newWords() }, randomUUID()];
  lab.model.script(() => outage(true).then(() => FAILS));
  await expect(send(request, key)).rejects.toThrow();
  await lab.server.restart();
  await outage(false);
  lab.server.advanceClock(LEASE_MS);
  lab.model.always(sensible);
  expect([await send(request, key), payments()]).toMatchObject([PAID, 1]);
});

test.each(["has left", "is still there"])(
  "a resend while the write runs, whose client %s, shares it",
  async (how) => {
    const request = { messages: newWords(), user: "ada" };
    const leave = new AbortController();
    let letGo: (() => void) | undefined;
    onPay = () => new Promise((resolve) => (letGo = resolve));
    const first = send(request, undefined, leave.signal).catch(() => undefined);
    await until(() => letGo);
    if (how === "has left") leave.abort();
    onPay = undefined;
    const looks = vi.spyOn(lab.server.services.pool, "query");
    const second = send(request);
    await until(() => looks.mock.calls.some(([query]) => /COUNT.*leases/.test(query.text)));
    looks.mockRestore();
    letGo();
    expect([await second, payments()]).toMatchObject([PAID, 1]);
    expect((await second).skillyard.repeated_call_ids).toEqual((await first)?.skillyard.call_ids);
  },
);

describe("two users with the same words", () => {
  test.each(["user", "safety_identifier"])("told apart by %s each get their own write", async (field) => {
    const messages = newWords();
    lab.model.script(PAYS, FAILS);
    await expect(send({ messages, [field]: "ada" })).rejects.toThrow();
    lab.model.always(sensible);
    await send({ messages, [field]: "bo" });
    expect([payments(), lastSent()]).toEqual([2, expect.not.stringContaining("receipt-1")]);
    await send({ messages, [field]: "ada" });
    expect([payments(), lastSent()]).toEqual([2, expect.stringContaining("receipt-1")]);
  });

  test.each([false, true])("with no name each get their own write, streamed: %s", async (streams) => {
    const [request, send] = [{ messages: newWords() }, sender(streams)];
    for (const key of [undefined, randomUUID(), undefined]) await send(request, key);
    await Promise.all([send(request), send(request), send(request)]);
    expect(payments()).toBe(6);
  });

  test("with no name each get their own call to confirm, after a failure too", async () => {
    const messages = newWords();
    lab.model.script({ calls: [REFUND_ORDER] }, FAILS, { calls: [REFUND_ORDER] }, "Please confirm.");
    const { error } = await send({ messages }).catch((failure) => failure);
    const { skillyard } = await send({ messages });
    expect(skillyard.waiting).toHaveLength(1);
    expect(skillyard.waiting).not.toEqual(error.skillyard.waiting);
  });

  test.each([
    ["by user", "Please confirm.", { user: "ada" }, { user: "bo" }],
    ["by nothing", "Please confirm.", {}, {}],
    ["by nothing, in JSON", '{"waits":true}', { response_format: { type: "json_object" } }, {}],
  ])("told apart %s never share a call that waited", async (_name, said, own, others) => {
    const messages = newWords();
    lab.model.script({ calls: [REFUND_ORDER] }, said, said, "What?", "Refunded.");
    const first = await send({ messages, ...own });
    const second = await send({ messages, ...others });
    await client().post(`/calls/${first.skillyard.waiting[0].call_id}/confirm`, {
      body: { decision: "approve" },
    });
    const goOn = ({ choices }, fields) => send({ messages: [...messages, choices[0].message], ...fields });
    expect((await goOn(second, others)).skillyard.conversation_id).not.toBe(first.skillyard.conversation_id);
    expect(lastSent()).not.toContain("refunded");
    await goOn(first, own);
    expect(lastSent()).toContain("refunded");
    if (own.response_format) expect(JSON.parse(first.choices[0].message.content)).toEqual({ waits: true });
  });

  test("whose own tools are called under the same id each go on from their own write", async () => {
    const asked = { messages: newWords(), tools: [{ type: "function", function: { name: "beep" } }] };
    const both = { calls: [{ name: "pay" }, { name: "beep", id: "call_0" }] };
    lab.model.script(both, both, "Done.", "Done.");
    for (const [at, { choices }] of [await send(asked), await send(asked)].entries()) {
      const [{ message }] = choices;
      const result = { role: "tool", tool_call_id: message.tool_calls[0].id, content: "beeped" };
      await send({ ...asked, messages: [...asked.messages, message, result] });
      expect(lab.model.requests.at(-1).messages.slice(-2)).toMatchObject([
        { content: expect.stringContaining(`receipt-${at + 1}`) },
        { tool_call_id: "call_0" },
      ]);
    }
  });
});
