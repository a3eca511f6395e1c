import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/platform/time-range";
import { deleteOldPayloads } from "@/lib/retention/delete-old-payloads";
import { expectSoon } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { shopStep, skillLab } from "@/test/skill-lab";
import { COMMON_FROM } from "./evidence/reused-calls";
import { replayOnStaging } from "./replay-on-staging";

const lab = skillLab(({ url }) => ({ price: Number(url.split("/")[2]) * 2 }));

/** An equal version passes on 16 pairs at this margin. */
const WIDE = { margin: 0.5 };

const ordering = (price = "steps.price.body.price", more = {}) => ({
  approval: "none",
  input_schema: { n: { type: "integer" } },
  steps: [shopStep("price", "GET /prices/{{ input.n }}"), shopStep("order", "POST /orders/{{ input.n }}")],
  result: { price: `{{ ${price} }}` },
  ...more,
});
const EQUAL = ordering("steps.price.body.price + 0");
const wrongWhere = (test) => ordering(`steps.price.body.price + (${test} ? 1 : 0)`);

async function recorded(name, calls, document = ordering()) {
  await lab.server.publish({ name, ...document });
  const rollout = rolloutOf(lab.server, name);
  const stored = () => lab.server.services.db.callSample.count({ where: { skill: name } });
  const record = async (count, from) => {
    const before = await stored();
    await rollout.traffic(lab.agent, count, from);
    await expectSoon(stored).toBe(before + count);
  };
  await record(calls, 1);
  return { ...rollout, stored, record };
}

/** Read once more, since the last pairs may arrive between the view's own queries. */
async function settled(rollout) {
  await rollout.until(({ made_up, calls_waiting }) => made_up && calls_waiting === 0);
  return rollout.read();
}

test("weeks of recordings give a verdict on staging, with nothing sent, until retention takes them", async () => {
  const rollout = await recorded("lasting", 20);
  const sweepAfter = (days) => {
    lab.server.advanceClock(days * DAY_MS);
    return deleteOldPayloads(lab.server.services);
  };
  await sweepAfter(29);
  await rollout.stage(EQUAL, WIDE);
  expect(await rollout.until(({ state }) => state === "promoted")).toMatchObject({
    ties: 20,
    ruled_out: null,
  });
  expect(lab.upstream.received).toHaveLength(40);

  await sweepAfter(2);
  expect(await rollout.stored()).toBe(0);
});

test("a call is compared once, however often it is queued, and across a restart", async () => {
  const rollout = await recorded("once", 20);
  const { id } = await rollout.stage(EQUAL, { auto: false });
  lab.server.advanceClock(2_000);
  await Promise.all([replayOnStaging(lab.server.services), replayOnStaging(lab.server.services)]);
  await rollout.request("POST", "/rollout/replay");
  await lab.server.restart();
  expect(await settled(rollout)).toMatchObject({ pairs: 20, ties: 20 });
  expect(await lab.server.services.db.rolloutPair.count({ where: { rolloutId: id } })).toBe(20);
  expect(lab.upstream.received).toHaveLength(40);
});

test("an earlier version's calls count only where stable still answers them alike", async () => {
  const rollout = await recorded("changed", 20);
  await lab.server.publish({ name: "changed", ...wrongWhere("input.n > 12") });
  await rollout.stage(wrongWhere("input.n >= 13"));
  expect(await settled(rollout)).toMatchObject({ pairs: 12, ties: 12 });
});

describe("short of a verdict", () => {
  test("it says what is ruled out, and when the rest is due at the rate of the calls", async () => {
    const rollout = await recorded("outlook", 0);
    for (let day = 0; day < 7; day++) {
      await rollout.record(20, 1 + day * 20);
      lab.server.advanceClock(DAY_MS);
    }
    await rollout.stage(EQUAL);
    const view = await settled(rollout);
    expect(view).toMatchObject({
      state: "collecting",
      pairs_left: 191,
      worse_by_at_most: 0.048,
      ruled_out: "So far, it is not worse by more than 4.8 points.",
    });
    const days = (Date.parse(view.expected_finish) - lab.server.services.now().getTime()) / DAY_MS;
    expect(days).toBeCloseTo(191 / 20, 1);
    expect((await rollout.request("PUT", "/rollout", { margin: 0.047 })).state).toBe("collecting");
    expect((await rollout.request("PUT", "/rollout", { margin: 0.048 })).state).toBe("promoted");
  });

  test("it promises no date where agents only repeat themselves", async () => {
    const rollout = await recorded("repeating", 3);
    await rollout.record(3, 1);
    await rollout.stage(EQUAL);
    expect(await settled(rollout)).toMatchObject({ pairs: 3, ruled_out: null, expected_finish: null });
  });
});

describe("the calls of an earlier rollout", () => {
  test("do not prove a version that was mended for one of them, and new calls do", async () => {
    const rollout = await recorded("fitted", 20);
    await rollout.stage(wrongWhere("input.n % 15 === 0"), WIDE);
    expect((await settled(rollout)).differences).toMatchObject([{ key: "output.price", pairs: 1 }]);

    await rollout.stage(wrongWhere("input.n % 15 === 0 && input.n !== 15"), WIDE);
    expect(await settled(rollout)).toMatchObject({
      state: "collecting",
      pairs: 0,
      worse_by_at_most: null,
      reused: { pairs: 20, accepted: false },
    });
    expect(await rollout.request("GET", "/rollout/figures")).toMatchObject({ pairs: 0, history: [] });
    await rollout.traffic(lab.agent, 5, 1);
    expect(await rollout.until(({ pairs }) => pairs === 5)).toMatchObject({ reused: { pairs: 15 } });
  });

  test("still show a fault, and count once each when a person says so", async () => {
    const rollout = await recorded("vouched", 20);
    await rollout.stage(wrongWhere("input.n === 3"), WIDE);
    await settled(rollout);
    await rollout.stage(wrongWhere("input.n === 4"), WIDE);
    expect(await settled(rollout)).toMatchObject({ state: "needs_review", differences: [{ pairs: 1 }] });

    await rollout.stage(EQUAL, WIDE);
    const { reused } = await settled(rollout);
    expect(await rollout.accept(reused.key)).toMatchObject({ state: "promoted", pairs: 20 });
  });

  test.each([
    ["no fault", "clean", ordering("steps.price.body.price * 1")],
    ["a fault on too many of them to mend one by one", "typo", wrongWhere("true")],
  ])("count again if it found %s", async (_, name, first) => {
    const rollout = await recorded(name, COMMON_FROM);
    await rollout.stage(first, { auto: false });
    await settled(rollout);
    await rollout.stage(EQUAL, { ...WIDE, auto: true });
    expect((await rollout.until(({ state }) => state === "promoted")).ties).toBe(COMMON_FROM);
  });
});

describe("made-up inputs", () => {
  test("hold a version that real calls prove, send nothing, and give way to a person", async () => {
    const rollout = await recorded("edgy", 20);
    await rollout.stage(ordering("input.n < 0 ? input.n.missing.field : steps.price.body.price"), WIDE);
    expect(await settled(rollout)).toMatchObject({
      state: "needs_review",
      ties: 20,
      losses: 0,
      made_up: { failures: [{ input: '{"n":-1}' }] },
      concerns: [{ key: "review: made-up inputs", message: expect.stringContaining('{"n":-1}') }],
    });
    expect(lab.upstream.received).toHaveLength(40);
    expect((await rollout.accept("review: made-up inputs")).state).toBe("promoted");
  });

  test("are no evidence, and send nothing where no call was ever recorded", async () => {
    const examples = Array.from({ length: 20 }, (_, n) => ({ request: `Order ${n}.`, input: { n } }));
    const rollout = await recorded("uncalled", 0, ordering(undefined, { examples }));
    await rollout.stage({ ...EQUAL, examples }, WIDE);
    const view = await settled(rollout);
    expect(view.made_up.tried).toBeGreaterThanOrEqual(20);
    expect(view).toMatchObject({
      state: "collecting",
      pairs: 0,
      promote_evidence: 1,
      worse_by_at_most: null,
    });
    expect(lab.upstream.received).toEqual([]);
  });
});
