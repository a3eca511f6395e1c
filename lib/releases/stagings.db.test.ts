import { describe, expect, test } from "vitest";
import { rolloutOf } from "@/test/rollouts";
import { skillLab } from "@/test/skill-lab";
import { applyGate } from "./apply-gate";
import { recordPairs } from "./record-pairs";

const lab = skillLab();

async function published(name, document = { result: "old" }) {
  await lab.server.publish({ name, ...document });
  const rollout = rolloutOf(lab.server, name);
  const send = (method, path, body) => lab.server.admin(method, `/skills/${name}${path}`, { body });
  return {
    ...rollout,
    send,
    decide: (decision, more) => rollout.request("POST", "/rollout/decision", { decision, ...more }),
    byId: (id) => rollout.request("GET", `/rollout?id=${id}`),
    channels: async () => (await rollout.request("GET", "")).channels,
    /** With no word on settings. */
    restage: async (fields) => {
      await rollout.request("PUT", "?channel=staging", { description: "A skill under test.", ...fields });
      return rollout.read();
    },
  };
}

describe("each staging", () => {
  test("has its own pairs, and takes none that arrive late for an earlier one", async () => {
    const rollout = await published("again");
    const first = await rollout.stage({ result: "new" });
    await rollout.traffic(lab.agent, 3);
    await rollout.until(({ pairs }) => pairs === 3);
    await rollout.decide("reject");
    expect(await rollout.channels()).toEqual({ stable: "1.0.0", staging: null, draft: null });
    const second = await rollout.restage({ result: "new" });
    const { at: _, ...pair } = await lab.server.services.db.rolloutPair.findFirst({
      where: { rolloutId: first.id },
    });
    await recordPairs(lab.server.services, [
      { ...pair, callId: crypto.randomUUID(), inputKey: "late", detail: undefined },
    ]);

    expect(await rollout.request("GET", "/rollout?version=1.0.1")).toMatchObject({ id: second.id, pairs: 0 });
    expect(await rollout.byId(first.id)).toMatchObject({ state: "rejected", pairs: 3 });
    expect((await rollout.request("GET", `/rollout/figures?id=${first.id}`)).pairs).toBe(3);
    expect((await rollout.request("GET", `/rollout/samples?id=${first.id}`)).items).toHaveLength(3);
    const statuses = [
      await rollout.send("POST", "/rollout/rulings", { id: first.id, ruling: "accept", keys: ["output"] }),
      await rollout.send("POST", "/rollout/decision", { id: first.id, decision: "promote" }),
      await rollout.send("PUT", "/rollout", { id: first.id, auto: false }),
      await rollout.send("GET", `/rollout?id=${crypto.randomUUID()}`),
    ].map(({ status }) => status);
    expect(statuses).toEqual([409, 409, 409, 404]);
  });

  test("keeps the skill's settings, however the last one ended", async () => {
    const rollout = await published("settled");
    const terms = { mode: "canary", auto: false, margin: 0.01, min_hours: 200, share: 0.5 };
    await rollout.stage({ result: 1 }, terms);
    expect(await rollout.restage({ result: 2 })).toMatchObject(terms);
    for (const [index, decisions] of [["reject"], ["promote"], ["promote", "roll_back"]].entries()) {
      for (const decision of decisions) await rollout.decide(decision);
      expect(await rollout.restage({ result: 3 + index })).toMatchObject({ ...terms, ended_at: null });
    }
    const { id } = await rollout.decide("reject");
    await rollout.request("PUT", "/rollout/next", { mode: "shadow" });
    expect(await rollout.restage({ result: 9 })).toMatchObject({ ...terms, mode: "shadow" });
    expect((await rollout.byId(id)).mode).toBe("canary");
  });

  test("that loses its place is superseded, and says by what", async () => {
    const rollout = await published("displaced");
    const first = await rollout.stage({ result: "one" });
    const second = await rollout.restage({ result: "two" });
    await lab.server.publish({ name: "displaced", result: "hotfix" });
    const third = await rollout.read();
    expect(
      (await lab.server.admin("GET", "/rollouts?status=ended&skill=displaced")).body.items,
    ).toMatchObject([
      {
        id: second.id,
        state: "superseded",
        superseded_by: third.id,
        summary: expect.stringMatching(/^1.0.3 became stable/),
      },
      {
        id: first.id,
        state: "superseded",
        superseded_by: second.id,
        summary: "1.0.2 took its place in staging.",
      },
    ]);
  });

  test("of a version that was rolled back says so, also in other words", async () => {
    const rollout = await published("relapse");
    await rollout.stage({ result: "new" });
    await rollout.decide("promote");
    await rollout.decide("roll_back");
    const keysAfter = async (fields) => (await rollout.restage(fields)).concerns.map(({ key }) => key);
    expect(await keysAfter({ result: "new", description: "In other words." })).toContain("review: rollback");
    expect(await keysAfter({ result: "mended" })).not.toContain("review: rollback");
  });
});

describe("archiving", () => {
  const setState = (name, state) => lab.server.admin("PUT", `/skills/${name}/state`, { body: { state } });
  const asZombie = async (path, body) => (await lab.server.admin("POST", `/zombies/${path}`, { body })).body;
  const undo = ({ decisions }) => asZombie("undo", { ids: decisions.map(({ id }) => id) });

  test.each([
    ["by_state", (name) => setState(name, "archived"), (_, name) => setState(name, "active")],
    ["as_zombie", (name) => asZombie("archive", { skills: [name] }), undo],
    ["by_merge", (name) => asZombie("merge", { merges: [{ name, into: "by_state" }] }), undo],
  ])(
    "%s ends the rollout and the watch, and bringing it back starts neither",
    async (name, archive, restore) => {
      const rollout = await published(name);
      const watched = await rollout.stage({ result: "new" });
      await rollout.decide("promote");
      const staged = await rollout.stage({ result: "newer" });
      const archived = await archive(name);
      expect(await rollout.byId(staged.id)).toMatchObject({
        state: "superseded",
        summary: "The skill was archived.",
      });
      expect(await rollout.byId(watched.id)).toMatchObject({ state: "promoted", watch: { until: null } });
      const refused = await rollout.send("PUT", "?channel=staging", { description: "Late.", result: "late" });
      expect([refused.status, refused.body.detail]).toEqual([409, expect.stringContaining("Restore it")]);

      await restore(archived, name);
      expect((await lab.agent.call(name)).output).toBe("new");
      expect(await rollout.channels()).toEqual({ stable: "1.0.1", staging: null, draft: "1.0.2" });
      expect(lab.server.services.rollouts.of(name)).toEqual([]);
    },
  );

  test("keeps a draft that is there, and disabling ends nothing", async () => {
    const rollout = await published("paused");
    await rollout.stage({ result: "new" });
    await rollout.request("PUT", "", { description: "A draft.", result: "draft" });
    await setState("paused", "disabled");
    expect((await rollout.read()).ended_at).toBeNull();
    await setState("paused", "archived");
    expect(await rollout.channels()).toEqual({ stable: "1.0.0", staging: null, draft: "1.0.2" });
  });
});

describe("the gate, overtaken between its look and its lock,", () => {
  /** A rollout with enough pairs, and a gate for which its time is up. `meanwhile` runs just before the gate's lock. */
  async function overtake(name, auto, meanwhile) {
    const rollout = await published(name);
    await rollout.stage({ result: "{{ 'old' + '' }}" }, { margin: 0.5, min_hours: 1, auto });
    await rollout.traffic(lab.agent, 30);
    await rollout.until(({ pairs, made_up }) => pairs === 30 && made_up);
    const { services } = lab.server;
    let locks = 0;
    const $transaction = async (...args) => {
      if (locks++ === 0) await meanwhile(rollout);
      return services.db.$transaction(...args);
    };
    const db = new Proxy(services.db, {
      get: (real, key) => (key === "$transaction" ? $transaction : real[key]),
    });
    const now = () => new Date(Date.now() + 100 * 3_600_000);
    await applyGate({ ...services, db, now }, services.rollouts.of(name)[0]);
    expect(locks).toBe(1);
    return rollout;
  }

  test("does not reopen a rollout that a person ended", async () => {
    const rollout = await overtake("ended_first", false, ({ decide }) => decide("reject"));
    expect((await rollout.read()).state).toBe("rejected");
  });

  test("does not promote once a person has turned that off, and keeps their ruling", async () => {
    const rollout = await overtake("held_first", true, async ({ request }) => {
      await request("PUT", "/rollout", { auto: false });
      await request("POST", "/rollout/rulings", { ruling: "ignore", keys: ["output.note"] });
    });
    expect(await rollout.read()).toMatchObject({ ended_at: null, auto: false, ignored: ["output.note"] });
  });
});

describe("a decision", () => {
  test("on a state that has moved does nothing", async () => {
    const rollout = await published("moved");
    const { id, state } = await rollout.stage({ result: "new" });
    await rollout.decide("promote", { id, state });
    for (const decision of ["promote", "reject", "roll_back"]) {
      const { status, body } = await rollout.send("POST", "/rollout/decision", { id, state, decision });
      expect([status, body.detail]).toEqual([409, expect.stringContaining("1.0.1 has been promoted")]);
    }
    expect(await rollout.stable()).toBe("1.0.1");
  });

  test("to promote accepts no difference that its maker did not see", async () => {
    const rollout = await published("unseen", { result: { a: 1, b: 1 } });
    await rollout.stage({ result: { a: 2, b: "{{ input.n < 5 ? 1 : 2 }}" } });
    await rollout.traffic(lab.agent, 1, 5);
    await rollout.until(({ differences }) => differences.length === 2);
    const { status, body } = await rollout.send("POST", "/rollout/decision", {
      decision: "promote",
      differences: ["output.a"],
    });
    expect([status, body.detail]).toEqual([409, expect.stringContaining("not seen: output.b.")]);
    expect(await rollout.decide("promote", { differences: ["output.a", "output.b"] })).toMatchObject({
      state: "promoted",
      differences: [{ status: "accepted" }, { status: "accepted" }],
    });
  });
});

describe("the watch", () => {
  const fails = "{{ input.n < 100 ? 'new' : input.missing.field }}";

  async function reworded(name) {
    const rollout = await published(name, { result: "old", tags: ["first"] });
    await rollout.stage({ result: fails, tags: ["second"] });
    await rollout.decide("promote");
    await lab.server.publish({ name, result: fails, tags: ["second"], description: "Better words." });
    return rollout;
  }

  async function expectOldBehaviourInNewWords(rollout) {
    expect(await rollout.request("GET", "")).toMatchObject({
      result: "old",
      tags: ["first"],
      description: "Better words.",
      channels: { stable: "1.0.3" },
    });
  }

  test("outlasts new wording, which the gate's rollback keeps", async () => {
    const rollout = await reworded("reworded");
    expect(await rollout.read()).toMatchObject({ can_roll_back: true, watch: { until: expect.any(String) } });
    await rollout.traffic(lab.agent, 15, 100);
    await rollout.until(({ state }) => state === "rolled_back");
    await expectOldBehaviourInNewWords(rollout);
  });

  test("and so does a person's", async () => {
    const rollout = await reworded("reworded_by_hand");
    expect((await rollout.decide("roll_back")).state).toBe("rolled_back");
    await expectOldBehaviourInNewWords(rollout);
  });

  test("ends with new behaviour, which no rollback may then undo", async () => {
    const rollout = await reworded("replaced");
    await lab.server.publish({ name: "replaced", result: "hotfix" });
    expect(await rollout.read()).toMatchObject({ can_roll_back: false, watch: { until: null } });
    expect((await rollout.send("POST", "/rollout/decision", { decision: "roll_back" })).status).toBe(409);
  });
});
