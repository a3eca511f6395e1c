import fc from "fast-check";
import { expect, test } from "vitest";
import { chanceOfAtLeast } from "./sign-test";
import { tallyResults } from "./tally";

/** Each run is two letters, for the baseline and the candidate: R is right, and w is wrong. */
function result(skill: string, runs: string, request = "a request") {
  const choice = (letter: string) => ({ skill, right: letter === "R", offered: true });
  return {
    request,
    skill,
    runs: runs
      .split(" ")
      .map((run) =>
        run === "!" ? { error: "down" } : { baseline: choice(run[0]), candidate: choice(run[1]) },
      ),
  };
}

const tally = (...results) => tallyResults({ changes: [] }, results);
const times = (count: number, each) => Array.from({ length: count }, () => each);

test("the sign test has the binomial's tail", () => {
  expect(chanceOfAtLeast(0, 0)).toBe(1);
  expect(chanceOfAtLeast(6, 0)).toBeCloseTo(1 / 64, 12);
  expect(chanceOfAtLeast(8, 2)).toBeCloseTo(56 / 1024, 12);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1_000 }), fc.nat(1_000), (heads, tails) => {
      expect(chanceOfAtLeast(heads, tails) + chanceOfAtLeast(tails + 1, heads - 1)).toBeCloseTo(1, 8);
    }),
    { seed: 1 },
  );
});

test("more runs of one case are no more evidence", () => {
  expect(tally(result("a", times(10, "wR").join(" "))).difference.verdict).toBe("noise");
  expect(tally(...times(6, result("a", "wR"))).difference.verdict).toBe("better");
});

test.each([
  ["one run that wavers", [result("a", "RR Rw RR")], []],
  ["a case that is always lost", [result("a", "Rw ! Rw")], ["a"]],
  ["a loss that its own skill's wins outweigh", [result("a", "Rw"), ...times(2, result("a", "wR"))], []],
  ["a neighbour's loss, whatever is won", [result("b", "Rw"), ...times(9, result("a", "wR"))], ["b"]],
  ["many cases that waver one way", times(5, result("a", "RR Rw")), ["a"]],
])("%s", (_name, results, regressed) => {
  expect(tally(...results)).toMatchObject({ regressed, regression: regressed.length > 0 });
});

test.each([
  ["taken by the changed skill", { skill: "a", offered: true }, true],
  ["pushed out of the offer", { skill: null, offered: false }, true],
  ["tipped to a third skill", { skill: "c", offered: true }, false],
])("a neighbour's one case, %s", (_name, choice, regression) => {
  const lost = result("b", "Rw");
  Object.assign(lost.runs[0].candidate, choice);
  expect(tallyResults({ changes: [{ baseline: {}, candidate: { name: "a" } }] }, [lost])).toMatchObject({
    losses: 1,
    regression,
  });
});

test("winning one's own new examples hides no loss", () => {
  const withExamples = (examples: string[]) => ({
    name: "a",
    stable: { definition: { trigger: { examples }, examples: [] } },
  });
  const changes = [{ baseline: withExamples([]), candidate: withExamples(["quoted"]) }];
  const results = [result("a", "wR", "quoted"), result("a", "Rw")];
  expect(tallyResults({ changes }, results)).toMatchObject({ wins: 1, losses: 1, regression: true });
});
