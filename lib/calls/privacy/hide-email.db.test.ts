import { afterAll, beforeAll, expect, test } from "vitest";
import { rolloutOf } from "@/test/rollouts";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";

const WORDS = "Your results are in";
const params = { to: "ada@example.com", subject: "Hello", text: "{{ input.text }}" };
const steps = [{ id: "send", action: "email", connection: "mail", params }];
const CODE = `export const run = (input, ctx) => ctx.email({ to: "ada@example.com", subject: "Hello", text: input.text });`;
const SKILLS = {
  by_step: { steps },
  by_code: { files: { "main.ts": CODE }, capabilities: { connections: ["mail"] } },
  by_nested: { steps: [{ id: "inner", action: "skill", params: { name: "by_step", input: "{{ input }}" } }] },
};

let server: TestServer;
let agent: TestAgent;
const readers = {};

beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("desk");
  await server.connect("mail", { type: "email", transport: "outbox", from: "bot@example.com" });
  for (const role of ["viewer", "operator"])
    readers[role] = server.client(
      (await server.admin("POST", "/tokens", { body: { name: role, role } })).body.token,
    );
});
afterAll(() => server.close());

async function whoReads(path, words = WORDS) {
  const roles = [];
  for (const [role, request] of Object.entries(readers))
    if (JSON.stringify((await request("GET", path)).body).includes(words)) roles.push(role);
  return roles;
}

test.each(Object.keys(SKILLS))("a viewer cannot read the email of %s, waiting or sent", async (name) => {
  await server.publish({ name, ...SKILLS[name] });
  const file = (await agent.request("POST", "/artifacts?filename=a.txt", { body: WORDS })).body.id;
  const { call_id } = await agent.call(name, { text: WORDS, file });
  for (const path of ["/approvals", `/approvals/${call_id}`, `/calls/${call_id}`, `/skills/${name}/samples`])
    expect(await whoReads(path), path).toEqual(["operator"]);

  await server.admin("POST", `/approvals/${call_id}`, { body: { decision: "approve" } });
  await server.publish({ name, result: "It sends nothing now." });
  for (const path of ["/approvals?state=decided", `/calls/${call_id}`, `/skills/${name}/samples`])
    expect(await whoReads(path), path).toEqual(["operator"]);
  expect(await whoReads(`/calls/${call_id}/artifacts/${file}`, btoa(WORDS))).toEqual(["operator"]);
  expect((await readers.viewer("GET", `/calls/${call_id}`)).body).toMatchObject({
    skill: name,
    status: "succeeded",
  });
  await server.publish({ name, ...SKILLS[name] });
});

test("nor that of a shadow run, and other calls stay in view", async () => {
  await server.publish({ name: "shadowed", steps, approval: "none" });
  const rollout = rolloutOf(server, "shadowed");
  await rollout.stage({ approval: "none", steps: [{ ...steps[0], params: { ...params, subject: "Hi" } }] });
  await agent.call("shadowed", { text: WORDS });
  await rollout.until(({ differences }) => differences.length > 0);
  expect(await whoReads("/skills/shadowed/rollout/samples")).toEqual(["operator"]);
  expect(await whoReads("/skills/shadowed/rollout")).not.toContain("viewer");

  await server.publish({ name: "plain", result: 1 });
  expect(await whoReads(`/calls/${(await agent.call("plain", { text: WORDS })).call_id}`)).toEqual([
    "viewer",
    "operator",
  ]);
});
