import { resolve } from "node:path";
import { expect, test } from "vitest";
import { failedInPlaywright, failedInVitest } from "./failed-tests";

test("a failure in Vitest gives its file, line, name and reason, also where no test failed", () => {
  const name = resolve("lib/sum.test.ts");
  const stack = `AssertionError: expected 1\n  to be 2\n    at helper (/other.ts:3:1)\n    at ${name}:12:5`;
  const passed = { status: "passed", fullName: "subtracts" };
  const testResults = [
    {
      name,
      status: "failed",
      assertionResults: [passed, { status: "failed", fullName: "adds", failureMessages: [stack] }],
    },
    { name: resolve("lib/fine.test.ts"), status: "passed", assertionResults: [passed] },
    { name: resolve("lib/broken.test.ts"), status: "failed", message: "No database", assertionResults: [] },
  ];
  expect(failedInVitest({ testResults })).toEqual([
    "lib/sum.test.ts:12 > adds: AssertionError: expected 1 to be 2",
    "lib/broken.test.ts > outside its tests: No database",
  ]);
});

test("a failure in Playwright is found inside a group, and loses its colours", () => {
  const error = { stack: "Error: \u001b[31mnot visible\u001b[39m\n    at /e2e/a.spec.ts:7:3" };
  const failed = { ok: false, file: "a.spec.ts", title: "opens", tests: [{ results: [{ error }] }] };
  const suites = [{ specs: [{ ok: true }], suites: [{ specs: [failed] }] }];
  expect(failedInPlaywright({ suites })).toEqual(["a.spec.ts:7 > opens: Error: not visible"]);
});
