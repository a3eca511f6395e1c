import { expect, onTestFinished, test } from "vitest";
import { LEASE_MS } from "@/lib/platform/lease";
import { startScriptedModel } from "@/test/scripted-model";
import { serveFixture } from "./restore-fixture";

const AGENT_KEY = "sy_agent_d910c3fc554e9c5be828d8b8e7d913db4b44a818e51f1d78";
const CALLS = {
  keyed: "01a2cf16-8ddc-7a3d-801a-6ab78798cba6",
  on: "01a2cf16-8e41-7776-8ad1-d0b29bcf1bbc",
  waiting: "01a2cf16-8f00-7021-ad61-73f4b0aa3a84",
  kept: "01a2cf16-9210-72a5-b614-a2f3563d9067",
};

test("the keys, repeats and chat turns that 0.1.0 stored still hold", async () => {
  const server = await serveFixture("0.1.0-claims");
  const post = async (path, body, headers) =>
    (await server.client(AGENT_KEY, headers)("POST", path, { body })).body;
  const turn = (to, headers) => post("/skills/turn/call", { input: { to } }, headers);
  // It had turned on, and then off.
  expect((await turn("on", { "x-conversation-id": "lamp" })).call_id).not.toBe(CALLS.on);
  expect((await turn("keyed", { "idempotency-key": "call" })).call_id).toBe(CALLS.keyed);
  expect(await post("/skills/ask/call", {}, { "x-conversation-id": "waits" })).toMatchObject({
    call_id: CALLS.waiting,
    repeated: true,
  });

  const model = await startScriptedModel();
  onTestFinished(model.close);
  await server.admin("DELETE", "/connections/model");
  await server.connect("model", model.settings);
  model.always("Done.");
  const ada = { "x-user-id": "ada" };
  const chat = (content, headers = {}, more = []) =>
    post("/chat/completions", { messages: [{ role: "user", content }, ...more] }, { ...ada, ...headers });
  const lastTold = () => model.requests.at(-1).messages.at(-1).content;
  server.advanceClock(LEASE_MS);
  expect((await chat("Answered", { "idempotency-key": "answered" })).choices[0].message.content).toBe(
    "Answered.",
  );
  expect((await chat("Crashed", { "idempotency-key": "crashed" })).error.message).toContain(
    "Outcome unknown",
  );
  await chat("Unfinished");
  expect(lastTold()).toBe('{"to":"unfinished"}');
  await post(`/calls/${CALLS.kept}/confirm`, { decision: "approve" }, ada);
  await chat("Kept", {}, [{ role: "assistant", content: "Please confirm." }]);
  expect(lastTold()).toBe('{"asked":true}');
});
