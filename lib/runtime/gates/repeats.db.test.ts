import { randomUUID } from "node:crypto";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { chatLab } from "@/test/chat-lab";
import { startTestServer } from "@/test/server";
import { shopStep } from "@/test/skill-lab";

const landed = [];
let letGo: (() => void) | undefined;
const lab = chatLab(async ({ url }, response) => {
  const state = url.slice(1);
  if (state === "slow") await new Promise((resolve) => (letGo = resolve));
  // Were a batch's writes sent side by side, this one would land last.
  if (state === "off") await new Promise((resolve) => setTimeout(resolve, 50));
  if (state === "broken") response.statusCode = 400;
  landed.push(state);
  return { state };
});

beforeAll(async () => {
  const steps = [shopStep("a", "POST /{{ input.to }}")];
  await lab.server.publish({ name: "turn", approval: "none", steps, result: { to: "{{ input.to }}" } });
  await lab.server.publish({ name: "ask", steps });
});

function conversation(more = {}) {
  landed.length = 0;
  const headers = { "x-conversation-id": randomUUID(), ...more };
  const agent = lab.agent.with(headers);
  const post = async (path, body, key) =>
    (await agent.request("POST", path, { body, headers: key && { "idempotency-key": key } })).body;
  const toolCalls = (states, id = "", name = "turn") =>
    states.map((to) => ({ id: id + to, function: { name, arguments: JSON.stringify({ to }) } }));
  return {
    headers,
    turn: (to, key) => post("/skills/turn/call", { input: { to } }, key),
    ask: (to) => post("/skills/ask/call", { input: { to } }),
    approve: ({ call_id }) => post(`/calls/${call_id}/confirm`, { decision: "approve" }),
    batch: (states, key, id, name) => post("/tool-calls", { tool_calls: toolCalls(states, id, name) }, key),
    chat: (states, key, fields) => {
      lab.model.script({ calls: states.map((to) => ({ name: "turn", arguments: { to } })) }, "Done.");
      return post("/chat/completions", { messages: [{ role: "user", content: "Go" }], ...fields }, key);
    },
  };
}

describe("a write is made again", () => {
  test.each(["off", "broken"])("after another write: %s", async (between) => {
    const { turn } = conversation();
    const calls = [await turn("on"), await turn(between), await turn("on")];
    expect(landed).toEqual(["on", between, "on"]);
    expect(calls.map(({ repeated }) => repeated)).toEqual([undefined, undefined, undefined]);
  });

  test.each(["batch", "chat"])("after another write in the same %s, and in the order listed", async (way) => {
    await conversation()[way](["on", "off", "on"]);
    expect(landed).toEqual(["on", "off", "on"]);
  });

  test("when a new message lists the same writes as the one before", async () => {
    const { batch } = conversation();
    for (const id of ["first", "second", "second"]) await batch(["on", "off"], undefined, id);
    expect(landed).toEqual(["on", "off", "on", "off"]);
  });

  test("when a new chat turn has the same writes as the one before", async () => {
    const { chat } = conversation();
    for (const content of ["Blink", "Again", "Again"])
      await chat(["on", "off"], undefined, { messages: [{ role: "user", content }] });
    expect(landed).toEqual(["on", "off", "on", "off"]);
  });

  test("when a chat turn has the same writes in two rounds", async () => {
    const { headers } = conversation();
    const blink = { calls: ["on", "off"].map((to) => ({ name: "turn", arguments: { to } })) };
    lab.model.script(blink, blink, "Done.");
    const body = { messages: [{ role: "user", content: "Blink twice" }] };
    await lab.agent.request("POST", "/chat/completions", { body, headers });
    expect(landed).toEqual(["on", "off", "on", "off"]);
  });

  test("after a slow write that was asked for earlier has landed", async () => {
    const { turn } = conversation();
    letGo = undefined;
    const slow = turn("slow");
    await vi.waitUntil(() => letGo, 20_000);
    await turn("on");
    letGo();
    await slow;
    await turn("on");
    expect(landed).toEqual(["on", "slow", "on"]);
  });

  test("after a write that waited from earlier on has run", async () => {
    const { turn, ask, approve } = conversation();
    const waiting = await ask("off");
    await turn("on");
    await approve(waiting);
    await turn("on");
    expect(landed).toEqual(["on", "off", "on"]);
  });

  test("when it waits, and another was asked for since", async () => {
    const { ask, approve } = conversation();
    for (const call of [await ask("on"), await ask("off"), await ask("on")]) await approve(call);
    expect(landed).toEqual(["on", "off", "on"]);
  });

  test.each(["turn", "batch", "chat"])("under another Idempotency-Key: %s", async (way) => {
    const send = conversation()[way];
    const [one, other] = [randomUUID(), randomUUID()];
    for (const key of [one, other, one]) await send(way === "turn" ? "on" : ["on"], key);
    expect(landed).toEqual(["on", "on"]);
  });

  test("for another user of the same conversation", async () => {
    const { chat } = conversation();
    for (const user of ["ada", "bo"]) await chat(["on"], undefined, { user });
    expect(landed).toEqual(["on", "on"]);
  });

  test.skipIf(!process.env.TEST_DATABASE_URL)("after a write on another replica", async () => {
    const { databaseUrl, dataDir } = lab.server.config;
    const other = await startTestServer({ DATABASE_URL: databaseUrl, SKILLYARD_DATA_DIR: dataDir });
    const { turn, headers } = conversation();
    const elsewhere = (to) =>
      other.client(lab.agent.key, headers)("POST", "/skills/turn/call", { body: { input: { to } } });
    try {
      await turn("on");
      await elsewhere("off");
      await Promise.all([turn("on"), elsewhere("on"), turn("on"), elsewhere("on")]);
      expect(landed).toEqual(["on", "off", "on"]);
    } finally {
      await other.close();
    }
  });
});

describe("a true repeat is made once, and says so", () => {
  test("on REST, also after a read", async () => {
    const { turn, headers } = conversation();
    const first = await turn("on");
    await lab.agent.with(headers).call("get_order", { order_id: 7 });
    expect(await turn("on")).toEqual({ ...first, repeated: true });
    expect(landed).toEqual(["on"]);
  });

  test.each([undefined, "a key"])("in a batch, with the key %s, and when that is resent", async (key) => {
    const { batch } = conversation();
    const { calls, messages } = await batch(["on", "on", "off"], key);
    expect(calls.map(({ repeated }) => repeated)).toEqual([undefined, true, undefined]);
    expect(JSON.parse(messages[1].content)).toEqual({
      repeated: expect.stringContaining("not run again"),
      first_answer: JSON.parse(messages[0].content),
    });
    const again = await batch(["on", "on", "off"], key);
    expect(again.calls).toEqual(key ? calls : calls.map((call) => ({ ...call, repeated: true })));
    expect(landed).toEqual(["on", "off"]);
  });

  test("but a batch is none once part of it, or anything else, has been written again", async () => {
    const { batch, turn } = conversation();
    await batch(["on", "off"]);
    await turn("on");
    await batch(["on", "off"]);
    expect(landed).toEqual(["on", "off", "on", "off"]);
  });

  test("when the first fails while it is already asked for", async () => {
    const { calls } = await conversation().batch(["broken", "broken"]);
    expect([calls[1], landed]).toMatchObject([{ status: "failed", repeated: true }, ["broken"]]);
  });

  test("while it waits, though an earlier one has run since", async () => {
    const { ask, approve } = conversation();
    const [off, on] = [await ask("off"), await ask("on")];
    await approve(off);
    expect(await ask("on")).toMatchObject({ call_id: on.call_id, repeated: true });
  });

  test("while its whole batch waits, though a new message lists it", async () => {
    const { batch } = conversation();
    const first = await batch(["on", "off"], undefined, "first", "ask");
    const { calls } = await batch(["on", "off"], undefined, "second", "ask");
    expect(calls).toEqual(first.calls.map((call) => ({ ...call, repeated: true })));
  });

  test("in chat", async () => {
    const { skillyard } = await conversation().chat(["on", "on"]);
    expect([skillyard.repeated_call_ids, landed]).toEqual([[skillyard.call_ids[0]], ["on"]]);
    expect(lab.model.requests[1].messages.at(-1).content).toContain("not run again");
  });

  test("on MCP", async () => {
    const { headers } = conversation();
    const call = async () => {
      const response = await fetch(`${lab.server.url}/api/mcp`, {
        method: "POST",
        headers: {
          ...headers,
          authorization: `Bearer ${lab.agent.key}`,
          accept: "application/json, text/event-stream",
          "content-type": "application/json",
        },
        body: JSON.stringify({
          jsonrpc: "2.0",
          id: 1,
          method: "tools/call",
          params: { name: "turn", arguments: { to: "on" } },
        }),
      });
      return JSON.parse(/\{.*\}/.exec(await response.text())[0]).result;
    };
    await call();
    expect(await call()).toMatchObject({
      content: [{ text: expect.stringContaining("not run again") }],
      structuredContent: { to: "on" },
      _meta: { "skillyard/call": { repeated: true } },
    });
    expect(landed).toEqual(["on"]);
  });
});
