import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RecentCalls } from "./recent-calls";
import { isSpike, judgeSkill, plus } from "./spike-rule";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const LOOK = 15_000;
const SEEDED = { seed: 7, numRuns: 300 };

const of = (failures, calls) => ({ failures, calls });
const rollups = fc
  .tuple(fc.nat(100_000), fc.nat(100_000))
  .map(([failed, passed]) => of(failed, failed + passed));

describe("isSpike", () => {
  test.each([
    ["a healthy skill fails five times running", of(5, 5), of(1, 1_000), true],
    ["a busy skill goes from 1% to 15%", of(150, 1_000), of(1_000, 100_000), true],
    ["a flaky skill goes from 60% to always", of(50, 50), of(600, 1_000), true],
    ["four failures", of(4, 4), of(0, 100_000), false],
    ["a certain but small rise", of(3_000, 100_000), of(10_000, 1_000_000), false],
    ["bad luck for a flaky skill", of(7, 10), of(300, 1_000), false],
    ["a skill that nearly always fails", of(500, 500), of(9_500, 10_000), false],
    ["a baseline of three calls", of(10, 10), of(0, 3), false],
  ])("%s", (_case, recent, usual, expected) => {
    expect(isSpike(recent, usual)).toBe(expected);
  });

  test("never without a baseline, and never for a skill that has always failed", () => {
    fc.assert(
      fc.property(rollups, fc.nat(1e6), (recent, calls) => !isSpike(recent, of(calls, calls))),
      SEEDED,
    );
  });

  test("one more failure never takes a spike back", () => {
    const holds = (recent, usual) => !isSpike(recent, usual) || isSpike(plus(recent, of(1, 1)), usual);
    fc.assert(fc.property(rollups, rollups, holds), SEEDED);
  });
});

/** Plays one skill's traffic past the rule, after a week at `usual`. Gives the minutes at which it alerts. */
function alertsOf({ perMinute, usual, minutes, rateAt = (_minute) => usual, seed = 1 }) {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const recent = new RecentCalls();
  const before = of(Math.round(perMinute * 10_080 * usual), Math.round(perMinute * 10_080));
  const alerts = [];
  let [total, owed, known] = [of(0, 0), 0, undefined];
  for (let now = 0; now <= minutes * MINUTE; now += LOOK) {
    for (owed += (perMinute * LOOK) / MINUTE; owed >= 1; owed--) {
      total = plus(total, of(Number(random() < rateAt(now / MINUTE)), 1));
    }
    recent.add(now, new Map([[0, new Map([["skill", total]])]]));
    const calls = { since: (time) => recent.since("skill", time), week: plus(before, total) };
    const finding = judgeSkill(known, calls, now);
    if (finding?.is === "new") alerts.push(now / MINUTE);
    if (finding?.is === "recovered") known.recovered = true;
    else if (finding)
      known = { usualRate: finding.usualRate ?? known.usualRate, failingAt: new Date(now), recovered: false };
  }
  return alerts;
}

describe("over time", () => {
  test.each([
    [600, 0.5],
    [60, 1],
    [10, 1.5],
    [1, 6],
    [0.2, 26],
  ])("an outage at %d calls a minute alerts once, within %d minutes", (perMinute, within) => {
    const alerts = alertsOf({
      perMinute,
      usual: 0.01,
      minutes: 300,
      rateAt: (minute) => (minute > 90 ? 1 : 0.01),
    });
    expect(alerts).toHaveLength(1);
    expect(alerts[0] - 90).toBeGreaterThan(0);
    expect(alerts[0] - 90).toBeLessThanOrEqual(within);
  });

  test("a day of steady failure, at any rate and any traffic, never alerts", () => {
    const cases = [0.01, 0.05, 0.2, 0.5, 0.9, 1].flatMap((usual) =>
      [0.5, 5, 50].map((perMinute) => ({ usual, perMinute })),
    );
    expect(
      cases.flatMap((steady, index) => alertsOf({ ...steady, minutes: 1_440, seed: index + 1 })),
    ).toEqual([]);
  });

  test("a rate that hovers around the limit, or comes and goes, alerts once", () => {
    const traffic = { perMinute: 100, usual: 0.01, minutes: 240 };
    expect(alertsOf({ ...traffic, rateAt: () => 0.11 })).toHaveLength(1);
    expect(alertsOf({ ...traffic, rateAt: (minute) => Number(minute % 8 < 2) })).toHaveLength(1);
  });

  test("a second outage alerts again once the first is over, and the first one's failures do not", () => {
    const rateAt = (minute) => Number((minute > 10 && minute < 25) || minute > 45);
    const alerts = alertsOf({ perMinute: 60, usual: 0.01, minutes: 60, rateAt });
    expect(alerts.map(Math.floor)).toEqual([10, 45]);
  });

  test("silence is no recovery, but a day of it ends the spike", () => {
    const known = { usualRate: 0, failingAt: new Date(0), recovered: false };
    const failing = { since: () => of(9, 9), week: of(9, 1_000) };
    expect(judgeSkill(known, { ...failing, since: () => of(0, 0) }, 3 * HOUR)).toBeUndefined();
    expect(judgeSkill(known, failing, 3 * HOUR)).toEqual({ is: "ongoing" });
    expect(judgeSkill(known, failing, 25 * HOUR)).toMatchObject({ is: "new" });
  });
});

test("recent calls are counted across the turn of the hour, and dropped after an hour", () => {
  const reading = (hours) =>
    new Map(Object.entries(hours).map(([hour, rollup]) => [Number(hour), new Map([["a", rollup]])]));
  const recent = new RecentCalls();
  recent.add(2 * HOUR - LOOK, reading({ 0: of(50, 50), 1: of(1, 10) }));
  recent.add(2 * HOUR, reading({ 1: of(3, 14), 2: of(1, 1) }));
  expect(recent.since("a", 0)).toEqual(of(3, 5));
  recent.add(3 * HOUR, reading({ 2: of(1, 1) }));
  expect(recent.since("a", 0)).toEqual(of(0, 0));
});
