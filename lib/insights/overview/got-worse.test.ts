import fc from "fast-check";
import { expect, test } from "vitest";
import { chanceOfRise } from "./fisher-test";
import { gotWorse } from "./got-worse";

const of = (failures, calls) => ({ failures, calls });

function choose(n: number, k: number): number {
  if (k < 0 || k > n) return 0;
  return k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k;
}

test("the test agrees with its definition", () => {
  const outcomes = fc.tuple(fc.nat(40), fc.nat(40)).map(([failed, passed]) => of(failed, failed + passed));
  fc.assert(
    fc.property(outcomes, outcomes, (now, before) => {
      const failures = now.failures + before.failures;
      let ways = 0;
      for (let count = now.failures; count <= failures; count++) {
        ways += choose(now.calls, count) * choose(before.calls, failures - count);
      }
      const expected = ways / choose(now.calls + before.calls, failures);
      expect(chanceOfRise(now, before) / expected).toBeCloseTo(1, 9);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("it holds for millions of calls", () => {
  expect(chanceOfRise(of(500_000, 5e6), of(500_000, 5e6))).toBeCloseTo(0.5, 2);
  expect(chanceOfRise(of(900_000, 5e6), of(500_000, 5e6))).toBe(0);
  expect(chanceOfRise(of(100, 5e6), of(500_000, 5e6))).toBe(1);
});

test.each([
  ["a clear break", of(12, 30), of(0, 30), true],
  ["two failures in a few calls", of(2, 5), of(0, 5), false],
  ["a certain but slight rise", of(10_500, 1e6), of(5_000, 1e6), false],
  ["a rise that is small beside the usual rate", of(42_000, 1e5), of(40_000, 1e5), false],
  ["an improvement", of(0, 100), of(50, 100), false],
  ["more failures only because of more calls", of(1_000, 10_000), of(10, 100), false],
  ["a skill with no calls before", of(50, 50), undefined, false],
])("%s", (_case, now, before, expected) => {
  const previous = new Map(before ? [["skill", before]] : []);
  expect(gotWorse(new Map([["skill", now]]), previous)).toHaveLength(expected ? 1 : 0);
});

test("among 1,000 steady skills, chance seldom raises one, and broken ones come first", () => {
  const draws = fc.sample(fc.noBias(fc.nat(999)), { seed: 3, numRuns: 100_003 });
  let next = 0;
  const period = () =>
    new Map(
      Array.from({ length: 1_000 }, (_, skill) => {
        const calls = 20 + (skill % 7) * 30;
        let failures = 0;
        for (let call = 0; call < calls; call++) {
          if (draws[next++ % draws.length] < 20 + (skill % 10) * 20) failures++;
        }
        return [`skill_${skill}`, of(failures, calls)];
      }),
    );
  const days = Array.from({ length: 21 }, period);
  const flukes = days.slice(1).flatMap((day, index) => gotWorse(day, days[index]));
  expect(flukes.length).toBeLessThanOrEqual(1);

  const [before, now] = days;
  const testedAlone = [...now].filter(([name, counts]) => chanceOfRise(counts, before.get(name)) < 0.05);
  expect(testedAlone.length).toBeGreaterThan(10);
  now.set("skill_1", of(30, 50)).set("skill_20", of(70, 200));
  expect(gotWorse(now, before).map(({ name }) => name)).toEqual(["skill_20", "skill_1"]);
});
