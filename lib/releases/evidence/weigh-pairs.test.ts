import fc from "fast-check";
import { expect, test } from "vitest";
import { judge } from "@/lib/releases/gate/judge";
import { weighPairs } from "./weigh-pairs";

const TIE = {
  shadowed: true,
  oldPassed: true,
  newPassed: true,
  oldRefused: false,
  newRefused: false,
  differences: [],
  unrepeated: [],
  noise: [],
  blind: false,
  speed: "tie",
  counted: true,
};
const kind = (pairs, fields = {}) => ({ ...TIE, pairs, ...fields });
const TERMS = { margin: 0.02, hoursLeft: 0, concerns: [], canPair: true };
const weigh = (kinds, rulings = {}) => weighPairs(kinds, [], { accepted: [], ignored: [], ...rulings });

test("no number of ties and wins passes a version with a difference that holds", () => {
  const harm = fc.constantFrom(
    { differences: ["output.total"] },
    { differences: ["write POST shop /charges: body.n"], unrepeated: ["write POST shop /charges: body.n"] },
    { differences: ["write POST shop /pay (added)"], oldPassed: false },
    { differences: ["write POST shop /charges: body.n"], oldPassed: false, newPassed: false },
    { differences: ["refusal (removed)"], oldPassed: false, oldRefused: true },
    { differences: ["refusal (added)"], newPassed: false, newRefused: true },
    { differences: ["failure (internal)"], newPassed: false },
  );
  const check = (ties, wins, fields, counted) => {
    const kinds = [kind(ties), kind(wins, { oldPassed: false }), kind(1, { ...fields, counted })];
    expect(judge(weigh(kinds), TERMS).state).toBe("needs_review");
    expect(judge(weigh(kinds, { accepted: fields.differences }), TERMS).state).not.toBe("needs_review");
  };
  fc.assert(fc.property(fc.nat(10_000), fc.nat(10_000), harm, fc.boolean(), check), {
    seed: 3,
    numRuns: 200,
  });
});

test("differences that never repeat are losses, and need a person once they are too many for chance", () => {
  const passing = (pairs) => [kind(1_000), kind(pairs, { differences: ["output"], unrepeated: ["output"] })];
  expect(weigh(passing(1))).toMatchObject({ counts: { losses: 1 }, groups: [{ status: "noise" }] });
  expect(weigh(passing(10)).groups).toMatchObject([{ status: "open" }]);
});

test("how a call ended cannot be ignored as a field", () => {
  const kinds = [kind(1, { differences: ["refusal (removed)"], oldPassed: false, oldRefused: true })];
  expect(weigh(kinds, { ignored: ["refusal"] }).open).toHaveLength(1);
});

test("in a canary, stable's refusals only offset its own, and a clear excess needs a person", () => {
  const canary = (laxer, stricter) =>
    weigh([
      kind(laxer, { shadowed: false, oldPassed: false, oldRefused: true }),
      kind(stricter, { shadowed: false, newPassed: false, newRefused: true }),
    ]);
  expect(canary(12, 9)).toMatchObject({ counts: { wins: 9, losses: 9, ties: 3 }, open: [] });
  expect(canary(12, 0)).toMatchObject({ counts: { wins: 0 }, open: [{ key: "refusal (removed)" }] });
});
