import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { rolloutOf } from "@/test/rollouts";
import { shopStep, skillLab } from "@/test/skill-lab";
import { DETAIL_DAYS, forgetOldEvidence, PAIR_DAYS } from "./evidence/forget-evidence";
import { recordPairs } from "./record-pairs";

const lab = skillLab();

async function published(name, document = { result: "old" }) {
  await lab.server.publish({ name, ...document });
  const rollout = rolloutOf(lab.server, name);
  const rule = (ruling, key) => rollout.request("POST", "/rollout/rulings", { ruling, keys: [key] });
  const decide = (decision) => rollout.request("POST", "/rollout/decision", { decision });
  return { ...rollout, rule, decide };
}

/** A ruling makes the gate look before it is answered. */
async function stateOnceItDiffers(rollout) {
  // Enough for ten pairs even where only half of the calls are shadowed.
  await rollout.traffic(lab.agent, 70, 1_000);
  await rollout.until(({ watch }) => watch.losses >= 10);
  return (await rollout.rule("reopen", "nothing")).state;
}

test("an operator cannot release a privileged version through its rollout, and can reject it", async () => {
  const rollout = await published("privileged");
  await rollout.stage({ result: "old", capabilities: { admin: true } }, { auto: false });
  const { body } = await lab.server.admin("POST", "/tokens", {
    body: { name: "operator", role: "operator" },
  });
  const send = async (method, path, given) =>
    (await lab.server.client(body.token)(method, `/skills/privileged/rollout${path}`, { body: given }))
      .status;
  expect([
    await send("PUT", "", { mode: "canary", share: 1 }),
    await send("PUT", "", { auto: true }),
    await send("POST", "/rulings", { ruling: "accept", keys: ["change: capabilities"] }),
    await send("POST", "/decision", { decision: "promote" }),
    await send("POST", "/decision", { decision: "reject" }),
  ]).toEqual([403, 403, 403, 403, 200]);
});

test("a staged version keeps its settings when stable changes under it", async () => {
  const rollout = await published("overtaken");
  const terms = { auto: false, margin: 0.01, min_hours: 200, share: 0.5 };
  await rollout.stage({ result: "new" }, terms);
  await lab.server.publish({ name: "overtaken", result: "hotfix" });
  expect(await rollout.read()).toMatchObject({ ...terms, base_version: "1.0.2", version: "1.0.1" });
});

test("each rollback has to be accepted anew", async () => {
  const rollout = await published("relapsing");
  await rollout.stage({ result: "new" });
  for (let round = 0; round < 2; round++) {
    await rollout.decide("promote");
    await rollout.decide("roll_back");
    expect((await rollout.stage({ result: "new" })).concerns).toMatchObject([{ accepted: false }]);
    expect((await rollout.rule("accept", "review: rollback")).concerns).toMatchObject([{ accepted: true }]);
  }
});

test("a canary that passed on failures alone is not rolled back for differing", async () => {
  const rollout = await published("canary");
  await rollout.stage({ result: "new" }, { mode: "canary", share: 0.5, margin: 0.5 });
  for (let n = 0; n < 150 && (await rollout.read()).state !== "promoted"; n += 10)
    await rollout.traffic(lab.agent, 10, n);
  await rollout.until(({ state }) => state === "promoted");
  expect(await stateOnceItDiffers(rollout)).toBe("promoted");
}, 180_000);

test("nor is a version whose shadow runs had no answer to the write that it adds", async () => {
  const writing = (paths, result) => ({
    approval: "none",
    steps: paths.map((path, index) => shopStep(`s${index}`, path)),
    result,
  });
  const rollout = await published("adding", writing(["POST /orders"], "old"));
  await rollout.stage(writing(["POST /orders", "PUT /receipts"], "{{ input.n < 1000 ? 'old' : 'new' }}"), {
    margin: 0.5,
  });
  await rollout.traffic(lab.agent, 25);
  await rollout.until(({ pairs, made_up }) => pairs === 25 && made_up);
  expect((await rollout.rule("accept", "write PUT shop /receipts (added)")).state).toBe("promoted");
  expect(await stateOnceItDiffers(rollout)).toBe("promoted");
});

test("a version whose results agreed is rolled back at the first that does not", async () => {
  const rollout = await published("drifting", { result: "{{ 'old' + '' }}" });
  await rollout.stage({ result: "{{ input.n < 1000 ? 'old' : 'new' }}" }, { margin: 0.5 });
  await rollout.traffic(lab.agent, 30);
  await rollout.until(({ state }) => state === "promoted");
  await rollout.traffic(lab.agent, 1, 1_000);
  expect((await rollout.until(({ state }) => state === "rolled_back")).summary).toBe(
    "Its result differs (output), in 1 call.",
  );
});

test("users' values are forgotten after a month, and an ended rollout's pairs after a year", async () => {
  const { services } = lab.server;
  const count = (where) =>
    services.db.rolloutPair.count({ where: { ...where, rollout: { skill: { name: "drifting" } } } });
  const after = (days) =>
    forgetOldEvidence({ ...services, now: () => new Date(Date.now() + days * 86_400_000) });
  await after(DETAIL_DAYS - 1);
  expect(await count({ sealedDetail: { not: null } })).toBeGreaterThan(0);
  await after(DETAIL_DAYS + 1);
  expect(await count({ sealedDetail: { not: null } })).toBe(0);
  expect(await count()).toBeGreaterThan(0);
  await after(PAIR_DAYS + 1);
  expect(await count()).toBe(0);
});

test("an A/B test that goes back to shadow is not promoted on pairs that compared no output", async () => {
  const rollout = await published("withdrawn");
  await rollout.stage({ result: "new" }, { mode: "ab", share: 0.5, margin: 0.5 });
  for (let n = 0; n < 300 && (await rollout.read()).state !== "ready"; n += 10)
    await rollout.traffic(lab.agent, 10, n);
  await rollout.until(({ state }) => state === "ready");
  // Stores the pairs that are still in memory.
  await lab.server.restart();
  expect(await rollout.request("PUT", "/rollout", { mode: "shadow" })).toMatchObject({
    state: "collecting",
    pairs: 0,
  });
  expect(await rollout.stable()).toBe("1.0.0");
}, 180_000);

test("a turn as a canary does not wipe out what shadow runs saw", async () => {
  const rollout = await published("detour");
  await rollout.stage({ result: "new" });
  await rollout.traffic(lab.agent, 1);
  await rollout.until(({ state }) => state === "needs_review");
  await rollout.request("PUT", "/rollout", { mode: "canary" });
  expect(await rollout.request("PUT", "/rollout", { mode: "shadow" })).toMatchObject({
    state: "needs_review",
    pairs: 1,
  });
});

test("a difference from a shadow run that ends just after the gate's promotion rolls it back", async () => {
  const rollout = await published("overdue");
  await rollout.stage({ result: "{{ 'old' }}" }, { margin: 0.5 });
  await rollout.traffic(lab.agent, 20);
  const { id } = await rollout.until(({ state }) => state === "promoted");
  const { services } = lab.server;
  const {
    at: _at,
    detail: _detail,
    ...tie
  } = await services.db.rolloutPair.findFirst({ where: { rolloutId: id } });
  await recordPairs(services, [{ ...tie, callId: randomUUID(), differences: ["output"] }]);
  expect((await rollout.read()).state).toBe("rolled_back");
});
