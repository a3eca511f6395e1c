import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "@/lib/platform/refusal";
import { HOUR_MS } from "@/lib/platform/time-range";
import { OPEN_STATES, phaseOf, ROLLOUT_MODES, ROLLOUT_STATES, termsOf, WATCH_MS } from "./rollout";
import { transition } from "./transition";

// The letter is a version's behaviour, and the digit its wording.
const version = fc.constantFrom("a1", "a2", "b1", "b2", "c1");
const behavesAlike = (one, other) => one[0] === other[0];
const keys = fc.subarray(["output.price", "review: rollback", "read GET shop"], { minLength: 1 });
/** Counted from the newest, so that events also reach rollouts that have ended. */
const back = fc.constantFrom(0, 0, 0, 1, 2);
const action = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
const actions = fc.oneof(
  { weight: 3, arbitrary: action("stage", { version }) },
  { weight: 2, arbitrary: action("publish", { version }) },
  { weight: 2, arbitrary: action("promoted", { back, passedGate: fc.boolean(), accepts: keys }) },
  action("wait", { hours: fc.constantFrom(-1, 1, 25) }),
  action("archived"),
  action("next_in_shadow"),
  { weight: 2, arbitrary: action("restore") },
  action("rejected", { back }),
  action("rolled_back", { back }),
  {
    weight: 2,
    arbitrary: action("judged", { back, state: fc.constantFrom(...OPEN_STATES), isProven: fc.boolean() }),
  },
  action("ruled", { back, keys, ruling: fc.constantFrom("accept", "ignore", "reopen") }),
  {
    weight: 2,
    arbitrary: action("terms_set", {
      back,
      terms: fc.record(
        { mode: fc.constantFrom(...ROLLOUT_MODES), auto: fc.boolean(), margin: fc.constantFrom(0.02, 0.1) },
        { requiredKeys: [] },
      ),
    }),
  },
);

function send(world, event) {
  const occasion = { skill: { id: "skill", name: "pay" }, at: new Date(world.now), by: "Ann" };
  const { rollouts, effects } = transition(Object.freeze(world.rollouts.map(Object.freeze)), event, occasion);
  const isEmptied = effects.some(({ type }) => type === "empty_staging");
  return { ...world, rollouts, effects: [...world.effects, ...effects], ...(isEmptied && { staging: null }) };
}

function move(world, channel, target) {
  const staging = channel === "stable" && world.staging === target ? null : world.staging;
  const moved = { ...world, staging, [channel]: target };
  return send(moved, { ...moved, type: "channels_moved", behavesAlike, newId: `r${world.rollouts.length}` });
}

/** Does what the verbs around the machine do. */
function act(world, { back, ...given }) {
  const { type } = given;
  if (type === "wait") return { ...world, now: world.now + given.hours * HOUR_MS };
  if (type === "restore") return { ...world, isArchived: false };
  if (type === "archived") return send({ ...world, isArchived: true }, given);
  if (type === "next_in_shadow") return send(world, given);
  if (type === "stage") return move(world, "staging", given.version);
  if (type === "publish") return move(world, "stable", given.version);
  const row = world.rollouts.at(-1 - back);
  const newReads = given.keys?.filter((key) => key.startsWith("read"));
  if (type === "rolled_back" && row && !behavesAlike(row.version, world.stable ?? "")) return world;
  const after = send(world, { ...given, id: row?.id, reason: "Because.", newReads });
  if (type === "promoted") return move(after, "stable", row.version);
  return type === "rolled_back" ? move(after, "stable", row.baseVersion) : after;
}

function checkStanding({ rollouts, stable, staging, isArchived, now }) {
  const open = rollouts.filter(({ endedAt }) => !endedAt);
  const wanted = staging && staging !== stable ? [[stable ?? "", staging]] : [];
  expect(open.map((row) => [row.baseVersion, row.version])).toEqual(wanted);
  if (isArchived)
    expect([staging, rollouts.some((row) => phaseOf(row, new Date(now)))]).toEqual([null, false]);
  for (const [index, row] of rollouts.entries()) {
    const holds = {
      isOpenUntilItEnds: OPEN_STATES.includes(row.state) === !row.endedAt,
      saysWhyItEnded: Boolean(row.reason) === Boolean(row.endedAt),
      hasVerdictUnlessSuperseded: !row.endedAt || Boolean(row.verdictAt) === (row.state !== "superseded"),
      linksToTheNext: !row.supersededBy || row.supersededBy === rollouts[index + 1].id,
      sortsByStart: index === 0 || row.startedAt > rollouts[index - 1].startedAt,
      newSkillIsInShadow: row.baseVersion !== "" || row.mode === "shadow",
      watchesOnlyAPromotion: !row.watchUntil || (row.state === "promoted" && row.baseVersion !== ""),
      watchesWhatIsLive: phaseOf(row, new Date(now)) !== "watch" || behavesAlike(row.version, stable),
    };
    expect(Object.keys(holds).filter((name) => !holds[name])).toEqual([]);
  }
}

function checkChange(was, row, given, { stable, now, effects }) {
  const fixed = ({ id, baseVersion, version, startedAt }) => [id, baseVersion, version, startedAt];
  expect(fixed(row)).toEqual(fixed(was));
  if (was.endedAt && was.state !== "promoted")
    expect(row).toEqual({ ...was, nextInShadow: row.nextInShadow });
  if (was.state === "promoted") expect(["promoted", "rolled_back"]).toContain(row.state);
  if (row.state === "rejected" && !was.endedAt) expect(given.type).toBe("rejected");
  if (row.state === "promoted" && !was.endedAt) {
    expect([stable, row.passedGate]).toEqual([row.version, given.passedGate ?? false]);
    expect(row.watchUntil).toEqual(row.baseVersion ? new Date(now + WATCH_MS) : null);
  }
  const isReworded =
    given.type === "publish" && behavesAlike(stable, row.version) && stable !== row.baseVersion;
  if (was.endedAt && isReworded) expect(row).toBe(was);
  if (!["ruled", "promoted"].includes(given.type))
    expect([row.accepted, row.ignored]).toEqual([was.accepted, was.ignored]);

  const hasNewTerms = JSON.stringify(termsOf(row)) !== JSON.stringify(termsOf(was));
  if (hasNewTerms) expect([given.type, row.provenAt]).toEqual(["terms_set", null]);
  else if (given.type !== "judged" || row === was) expect(row.provenAt).toBe(was.provenAt);
  else expect(row.provenAt).toEqual(given.isProven ? (was.provenAt ?? new Date(now)) : null);
  expect(effects.some(({ type, id }) => type === "discard_canary_pairs" && id === row.id)).toBe(
    was.mode !== "shadow" && row.mode === "shadow",
  );
}

function checkStart(row, earlier) {
  expect(row).toMatchObject({ state: "collecting", accepted: [], ignored: [], provenAt: null });
  const last = earlier.at(-1);
  if (last) expect(termsOf(row)).toEqual({ ...termsOf(last), ...(last.nextInShadow && { mode: "shadow" }) });
  const undone = earlier.filter(({ state }) => state === "rolled_back");
  if (undone.length === 0) expect(row.wasRolledBack).toBe(false);
  const isRelapse = ({ version }) =>
    version === row.version ||
    (behavesAlike(version, row.version) && !behavesAlike(version, row.baseVersion));
  if (undone.some(isRelapse)) expect(row.wasRolledBack).toBe(true);
}

test("no sequence of events breaks a rule of rollouts", () => {
  const reached = new Set();
  const property = fc.property(fc.array(actions, { minLength: 10, maxLength: 40 }), (sequence) => {
    let world = { rollouts: [], stable: null, staging: null, isArchived: false, now: 1e12, effects: [] };
    for (const given of sequence) {
      const before = world.rollouts;
      try {
        world = act({ ...world, effects: [] }, given);
      } catch (error) {
        if (error instanceof Refusal) continue;
        throw error;
      }
      // A clock that goes back could reopen a watch that had run out.
      if (given.type === "wait" && given.hours < 0 && before.some(({ watchUntil }) => watchUntil))
        world.now += HOUR_MS;
      checkStanding(world);
      expect(world.rollouts.length - before.length).toBeOneOf([0, 1]);
      for (const [index, row] of world.rollouts.entries()) {
        reached.add(row.state);
        if (before[index]) checkChange(before[index], row, given, world);
        else checkStart(row, world.rollouts.slice(0, index));
      }
    }
  });
  fc.assert(property, { seed: 15, numRuns: 300 });
  expect([...reached].sort()).toEqual([...ROLLOUT_STATES].sort());
});
