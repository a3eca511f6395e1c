import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cleanPairsNeeded, promoteEvidence, rejectEvidence, THRESHOLD, worseByAtMost } from "./betting-test";
import { judge } from "./judge";

const counts = (ties, wins, losses) => ({ ties, wins, losses });
const NONE = counts(0, 0, 0);

test.each([
  [counts(330, 0, 0), 98.54],
  [counts(331, 0, 0), 100.24],
  [counts(978, 10, 12), 92.64],
])("the evidence to promote %j is %d", (given, expected) => {
  expect(promoteEvidence(given, 0.02)).toBeCloseTo(expected, 2);
});

test.each([
  [counts(0, 0, 9), 92.73],
  [counts(0, 0, 10), 170.67],
  [counts(0, 2, 14), 42.19],
])("the evidence to reject %j is %d", (given, expected) => {
  expect(rejectEvidence(given)).toBeCloseTo(expected, 2);
});

test("wider margins need fewer clean pairs, and a million pairs overflow nothing", () => {
  expect([0.01, 0.02, 0.05, 0.1].map((margin) => cleanPairsNeeded(NONE, margin))).toEqual([
    659, 331, 135, 69,
  ]);
  expect(Number.isFinite(promoteEvidence(counts(1e6, 1e5, 0), 0.02))).toBe(true);
});

describe("what the counts rule out", () => {
  const anyCounts = fc.record({ ties: fc.nat(3_000), wins: fc.nat(30), losses: fc.nat(30) });
  const boundOf = (given) => worseByAtMost(given) ?? 1;
  const always = (holds) => fc.assert(fc.property(anyCounts, holds), { seed: 20 });

  test("is nothing at first, and then the margin that they would pass at", () => {
    expect([0, 5, 69, 135, 331].map((ties) => worseByAtMost(counts(ties, 0, 0)))).toEqual([
      null,
      null,
      0.1,
      0.05,
      0.02,
    ]);
  });

  test("is the least such margin", () => {
    always((given) => {
      const bound = boundOf(given);
      if (bound < 1) expect(cleanPairsNeeded(given, bound)).toBe(0);
      if (bound > 0) expect(cleanPairsNeeded(given, bound - 0.001)).toBeGreaterThan(0);
    });
  });

  test("is never under what was seen, and only a loss widens it", () => {
    always((given) => {
      const { ties, wins, losses } = given;
      const bound = boundOf(given);
      expect(bound * (ties + wins + losses)).toBeGreaterThanOrEqual(losses - wins);
      expect(boundOf(counts(ties + 1, wins, losses))).toBeLessThanOrEqual(bound);
      expect(boundOf(counts(ties, wins + 1, losses))).toBeLessThanOrEqual(bound);
      expect(boundOf(counts(ties, wins, losses + 1))).toBeGreaterThanOrEqual(bound);
    });
  });
});

describe("in a seeded simulation that looks after every pair", () => {
  const TRIALS = 2_000;

  function sharePromoted(winRate, lossRate) {
    let seed = 20_261_225;
    const random = () => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed / 2_147_483_647;
    };
    let promoted = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
      const seen = { ...NONE };
      for (let pair = 0; pair < 2_000 && rejectEvidence(seen) < THRESHOLD; pair++) {
        const draw = random();
        if (draw < lossRate) seen.losses++;
        else if (draw < lossRate + winRate) seen.wins++;
        else seen.ties++;
        if (promoteEvidence(seen, 0.02) < THRESHOLD) continue;
        promoted++;
        break;
      }
    }
    return promoted / TRIALS;
  }

  test.each([
    [0, 0.02],
    [0.01, 0.03],
    [0.05, 0.07],
  ])(
    "a version that wins %d and loses %d of its pairs is promoted at most 1%% of the time",
    (wins, losses) => {
      expect(sharePromoted(wins, losses)).toBeLessThanOrEqual(0.01);
    },
  );

  test("an equal version is nearly always promoted", () => {
    expect(sharePromoted(0.005, 0.005)).toBeGreaterThan(0.95);
  });
});

describe("the verdict", () => {
  const verdictOn = (evidence, terms) =>
    judge(
      {
        counts: NONE,
        differing: 0,
        latency: evidence.counts ?? NONE,
        inARow: { losses: 0, failures: 0 },
        blind: false,
        open: [],
        ...evidence,
      },
      { margin: 0.02, hoursLeft: 0, concerns: [], canPair: true, ...terms },
    );
  const clean = { counts: counts(331, 0, 0) };

  test.each([
    ["enough clean pairs", clean, {}, "ready"],
    ["time alone", {}, { hoursLeft: -1_000 }, "collecting"],
    ["pairs before their time", clean, { hoursLeft: 1 }, "collecting"],
    ["a change that needs a person", clean, { concerns: ["It writes."] }, "needs_review"],
    ["ten failures", { counts: counts(40, 0, 10) }, {}, "rejected"],
    ["a concern, before any pair", {}, { concerns: ["It writes."] }, "needs_review"],
    ["one difference that was seen", { ...clean, open: [{ key: "output", pairs: 1 }] }, {}, "needs_review"],
    ["sampled calls that wait for their turn", clean, { backlog: 1 }, "collecting"],
    ["made-up inputs that wait for theirs", clean, { awaitsMadeUp: true }, "collecting"],
    ["ten repeats that fail in a row", { inARow: { losses: 10, failures: 10 } }, {}, "rejected"],
    ["ten slow pairs", { ...clean, latency: counts(321, 0, 10) }, {}, "rejected"],
    ["wording ranked on 19 searches", {}, { ranked: 19 }, "collecting"],
    ["a new skill ranked on 20", {}, { ranked: 20, canPair: false }, "ready"],
  ])("on %s", (_case, evidence, terms, state) => {
    expect(verdictOn(evidence, terms).state).toBe(state);
  });

  test("says what it waits for", () => {
    expect(verdictOn({ counts: counts(212, 0, 0) }, { hoursLeft: 30.5 }).summary).toBe(
      "212 of about 331 clean pairs, and 31 more hours",
    );
  });
});
