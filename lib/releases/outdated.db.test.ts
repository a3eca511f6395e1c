import { afterAll, beforeAll, expect, test } from "vitest";
import { expectSoon } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { skillAt } from "@/test/skill-at";

let server: TestServer;
let agent: TestAgent;
beforeAll(async () => {
  server = await startTestServer();
  agent = await server.agent("support");
});
afterAll(() => server.close());

const OLD = { input_schema: { n: { type: "integer" } }, result: { a: "old", b: "old" } };
const STAGED = { ...OLD, result: { a: "new", b: "old" } };
const FIXED = { ...OLD, result: { a: "old", b: "fixed" } };

/** 1.0.0 is stable, and 1.0.1 is staged. */
async function withStaged(name, terms = {}, staged = STAGED) {
  const [skill, rollout] = [skillAt(server, name), rolloutOf(server, name)];
  await skill.put("stable", OLD);
  await rollout.stage(staged, terms);
  return { skill, rollout };
}

test("an example that is published under a staged version outlasts the promotion", async () => {
  const { skill, rollout } = await withStaged("example", { auto: false, margin: 0.1 });
  await skill.publish((await skill.post("/trigger-examples", { request: "do it" })).body.version);
  expect((await skill.read()).result).toEqual(OLD.result);
  expect(await rollout.read()).toMatchObject({
    version: "1.0.3",
    base_version: "1.0.2",
    outdated: false,
    auto: false,
    margin: 0.1,
  });
  await skill.decide("promote");
  expect(await skill.read()).toMatchObject({ result: STAGED.result, trigger: { examples: ["do it"] } });
});

test.each([
  ["behaviour", FIXED],
  ["tests", { ...OLD, tests: [{ name: "Runs" }] }],
  ["clashing_wording", { ...OLD, owner: "Bo" }],
])("a change of %s leaves the staged version for a person", async (name, change) => {
  const { skill, rollout } = await withStaged(name, {}, { ...STAGED, owner: "Ada" });
  await skill.put("stable", change);
  // Sending the same document again does not make it newer.
  await skill.put("draft", { ...STAGED, owner: "Ada" });
  expect(await rollout.read()).toMatchObject({
    version: "1.0.1",
    state: "needs_review",
    outdated: true,
    summary: expect.stringContaining("1.0.1 was made from 1.0.0, and stable is now 1.0.2."),
  });
});

test("no evidence promotes an outdated version, until it is merged and staged again", async () => {
  const { skill, rollout } = await withStaged("unseen", { margin: 0.5 }, { ...OLD, timeout_ms: 20_000 });
  // No call shows this fix, so every pair is a tie.
  const hotfix = { ...OLD, files: { "note.txt": "fixed" } };
  await skill.put("stable", hotfix);
  await rollout.traffic(agent, 30);
  await expectSoon(
    async () => (await rollout.request("POST", "/rollout/replay", {})) && (await rollout.read()).pairs_left,
  ).toBe(0);
  expect(await rollout.request("PUT", "/rollout", { auto: true })).toMatchObject({ state: "needs_review" });

  await skill.post("/catch-up", { version: "1.0.1", channel: "staging" });
  await rollout.traffic(agent, 30, 100);
  await rollout.until(({ state }) => state === "promoted");
  expect(await skill.read()).toMatchObject({ files: hotfix.files, timeout_ms: 20_000 });
});

test("a canary stops serving in place of a hotfix, and promoting by hand keeps both", async () => {
  const { skill } = await withStaged("canary", { mode: "canary", share: 1 });
  expect((await agent.call("canary")).output).toEqual(STAGED.result);
  await skill.put("stable", FIXED);
  expect((await agent.call("canary")).output).toEqual(FIXED.result);

  expect((await skill.decide("promote")).body).toMatchObject({
    state: "promoted",
    version: "1.0.3",
    base_version: "1.0.2",
    watch: { until: expect.any(String) },
  });
  expect((await agent.call("canary")).output).toEqual({ a: "new", b: "fixed" });
  await skill.decide("roll_back");
  expect((await agent.call("canary")).output).toEqual(FIXED.result);
  expect(await skill.versions()).toMatchObject({ "1.0.3": { verdict: "rolled_back" } });
});

test("promoting by hand stops at a conflict, and a pick lets the rollout go on", async () => {
  const { skill, rollout } = await withStaged("clash");
  await skill.put("stable", { ...OLD, result: { a: "fixed", b: "old" } });
  expect((await skill.decide("promote")).body).toMatchObject({ status: 409, errors: [{ path: "result.a" }] });
  await skill.post("/catch-up", { version: "1.0.1", channel: "staging", resolve: { "result.a": "mine" } });
  expect(await rollout.read()).toMatchObject({ version: "1.0.1", state: "collecting", outdated: false });
  const where = { action: "skill.caught_up", subject: "clash" };
  expect(await server.services.db.auditEvent.count({ where })).toBe(1);
});

test("a rejected version is labelled, and is the base of no edit until someone chooses it", async () => {
  const { skill } = await withStaged("rejected");
  await skill.put("draft", STAGED);
  await skill.decide("reject");
  expect(await skill.read("?version=1.0.1")).toMatchObject({
    verdict: "rejected",
    channels: { draft: null },
  });
  await skill.publish((await skill.post("/trigger-examples", { request: "do it" })).body.version);
  expect((await skill.read()).result).toEqual(OLD.result);

  await skill.publish("1.0.1");
  expect(await skill.read()).toMatchObject({ result: STAGED.result, trigger: { examples: ["do it"] } });
});

test("a draft that was built on a staged version loses that one's changes when it is rejected", async () => {
  const { skill } = await withStaged("built_on");
  await skill.put("draft", { ...(await skill.read("?channel=staging")), owner: "Ada" });
  await skill.decide("reject");
  const { body } = await skill.publish("1.0.2");
  expect(body.warnings[0].message).toContain("1.0.2 was made from 1.0.1, which was rejected");
  expect(await skill.read()).toMatchObject({ result: OLD.result, owner: "Ada" });
});

test("a new skill that was rejected has nothing to add an example to", async () => {
  const skill = skillAt(server, "only_rejected");
  await skill.put("staging", OLD);
  await skill.decide("reject");
  expect((await skill.post("/trigger-examples", { request: "do it" })).status).toBe(409);
  expect((await skill.read()).verdict).toBe("rejected");
});
