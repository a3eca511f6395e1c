import { expect, test } from "vitest";
import { describeStage, describeTally, sumOf, tallyOf } from "./tally";

test("a check that succeeds adds nothing to the tests that passed", () => {
  const tests = tallyOf(true, { passed: 5, failed: 0, skipped: 0 });
  expect(describeTally(sumOf([tallyOf(true), tests]))).toBe("5 passed, 0 failed");
});

test("a program that fails counts as a failure even when none of its tests did", () => {
  const brokenFile = tallyOf(false, { passed: 5, failed: 0, skipped: 1 });
  const failedTests = tallyOf(false, { passed: 1, failed: 3, skipped: 0 });
  expect(describeTally(sumOf([tallyOf(false), brokenFile, failedTests]))).toBe(
    "6 passed, 5 failed, 1 skipped",
  );
});

test("a stage lists its first ten failures, and counts the rest", () => {
  expect(describeStage("Types", tallyOf(true))).toBe("ok    Types");
  expect(describeStage("Node", { passed: 0, failed: 0, skipped: 1 })).toBe("skip  Node");
  const failures = Array.from({ length: 12 }, (_, at) => `test ${at}`);
  const lines = describeStage("Vitest", { passed: 0, failed: 12, skipped: 0, failures }).split("\n");
  expect(lines.map((line) => line.trim())).toEqual(["FAIL  Vitest", ...failures.slice(0, 10), "and 2 more"]);
});
