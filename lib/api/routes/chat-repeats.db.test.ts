import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { chatLab, GET_ORDER, REFUND_ORDER } from "@/test/chat-lab";
import { expectSoon } from "@/test/eventually";

const lab = chatLab();
const client = () =>
  new OpenAI({ baseURL: `${lab.server.url}/api/v1`, apiKey: lab.agent.key, maxRetries: 0 });
const user = (content) => ({ role: "user", content });
const confirm = ({ call_id }) =>
  client().post(`/calls/${call_id}/confirm`, { body: { decision: "approve" } });
const lastSent = () => lab.model.requests.at(-1).messages;

describe.each([false, true])("streamed: %s", (streams) => {
  const complete = async (messages, options) => {
    const { completions } = client().chat;
    const request = { model: "any", messages, user: "ada" };
    const { choices, skillyard } = await (streams
      ? completions.stream(request, options).finalChatCompletion()
      : completions.create(request, options));
    return { ...skillyard, said: { role: "assistant", content: choices[0].message.content } };
  };

  test("two conversations that wait with the same words each go on from their own call", async () => {
    const waits = [{ calls: [REFUND_ORDER] }, "Please confirm."];
    lab.model.script(...waits, ...waits, "Refunded.", "Still waiting.");
    const asked = user(`Refund it twice ${streams}`);
    const [one, other] = [await complete([asked]), await complete([asked])];
    await confirm(one.waiting[0]);
    expect(await complete([asked, one.said])).toMatchObject({
      conversation_id: one.conversation_id,
      waiting: [],
    });
    expect(await complete([asked, other.said])).toMatchObject({
      conversation_id: other.conversation_id,
      waiting: other.waiting,
    });
  });

  test("a call that is asked for again waits once, and a finished wait leaves roles alternating", async () => {
    lab.model.script(
      { calls: [REFUND_ORDER] },
      "Please confirm.",
      { calls: [REFUND_ORDER] },
      "Use the button.",
      "Done.",
      "Welcome.",
    );
    const messages = [user(`Refund it now ${streams}`)];
    messages.push((await complete(messages)).said, user("Yes, do it"));
    const again = await complete(messages);
    expect(again.waiting).toHaveLength(1);
    await confirm(again.waiting[0]);
    messages.push(again.said);
    messages.push((await complete(messages)).said, user("Thanks"));
    await complete(messages);
    expect(lastSent().slice(-3)).toMatchObject([
      { role: "tool" },
      { content: "Done." },
      { content: "Thanks" },
    ]);
  });

  test("a request that failed after a write was called goes on from that call", async () => {
    lab.model.script({ calls: [REFUND_ORDER] }, { error: { status: 500 } }, "Please confirm.", "Refunded.");
    const asked = user(`Refund it anyway ${streams}`);
    await expect(complete([asked])).rejects.toMatchObject({ code: "provider_failed" });
    const { waiting, said } = await complete([asked]);
    await confirm(waiting[0]);
    await complete([asked, said]);
    expect(lastSent().at(-1).content).toContain('"refunded":true');
  });

  test("a client that left can use its Idempotency-Key again, and gets the call that it missed", async () => {
    const leave = new AbortController();
    const stall = () => {
      leave.abort();
      return { text: "Please", fault: "stall" };
    };
    lab.model.script({ calls: [REFUND_ORDER] }, stall, "Please confirm.");
    const messages = [user(`Refund it later ${streams}`)];
    const headers = { "idempotency-key": `left-${streams}` };
    await expect(complete(messages, { headers, signal: leave.signal })).rejects.toThrow();
    await expectSoon(() => complete(messages, { headers })).toMatchObject({
      call_ids: [],
      waiting: [{ skill: "refund_order" }],
    });
  });
});

const ask = (content) => client().chat.completions.create({ model: "any", messages: [user(content)] });

test("a round runs its first 128 calls, and tells the model of the rest", async () => {
  lab.model.script({ calls: Array.from({ length: 130 }, () => GET_ORDER) }, "Done.");
  await ask("Look everything up");
  expect(
    lastSent()
      .slice(-3)
      .map(({ content }) => content.includes("first 128")),
  ).toEqual([false, true, true]);
});

test("a sensitive value in the user's message stays out of other calls' records and out of searches", async () => {
  const input_schema = { type: "object", properties: { card: { type: "string", "x-sensitive": true } } };
  await lab.server.publish({ name: "check_card", description: "Check a card.", input_schema, result: true });
  const card = "4111222233334444";
  lab.model.script(
    { calls: [GET_ORDER] },
    { calls: [{ name: "check_card", arguments: { card } }, GET_ORDER] },
    "Fine.",
  );
  const { call_ids } = (await ask(`Check my card ${card}`)).skillyard;
  const read = async (path) => JSON.stringify((await lab.server.admin("GET", path)).body);
  expect(call_ids).toHaveLength(3);
  for (const id of call_ids) expect(await read(`/calls/${id}`)).toMatch(new RegExp(`^(?!.*${card}).*${id}`));
  await expectSoon(async () => (await read("/searches")) + (await read("/lessons"))).not.toContain(card);
});
