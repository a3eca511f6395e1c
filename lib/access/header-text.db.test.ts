import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { ownerKey } from "./caller";

const inUtf8 = (text) => Buffer.from(text).toString("latin1");
let server: TestServer;
let agent: TestAgent;

beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("desk");
  await server.publish({ name: "who", result: ["{{ user.id }}", "{{ conversation.id }}"] });
});
afterAll(() => server.close());

test.each([
  ["Ольга🙂", inUtf8("Ольга🙂")],
  ["Zoë", inUtf8("Zoë")],
  ["Renée", "Renée"],
])("%s reaches the skill and the log as it was written", async (text, sent) => {
  const call = await agent.with({ "x-user-id": sent, "x-conversation-id": sent }).call("who");
  expect(call.output).toEqual([text, text]);
  expect(await server.logged(call)).toMatchObject({ user_id: text, conversation_id: text });
  const query = new URLSearchParams({ user: text, conversation: text });
  expect(JSON.stringify((await server.admin("GET", `/calls?${query}`)).body)).toContain(call.call_id);
});

test("an id is stored as its bytes, so what 0.1.0 kept under it stays its owner's", async () => {
  const user = agent.with({ "x-user-id": inUtf8("Åsa") });
  const call = await user.call("who");
  await server.logged(call);
  const record = await server.services.db.call.findUnique({ where: { id: call.call_id } });
  expect(ownerKey({ agent: { id: "a" }, userId: record.userId })).toBe('["a","\xc3\x85sa"]');
  expect((await user.request("GET", `/calls/${call.call_id}`)).status).toBe(200);
});
