import { expect, test } from "vitest";
import { testsNear } from "./tests-near";

const TESTS = new Map([
  ["test/docs/links.test.ts", ""],
  ["lib/processes/box.test.ts", ""],
  ["lib/a/one.test.ts", 'import { one } from "./one";'],
  ["lib/a/whole.db.test.ts", 'import { server } from "@/test/server";'],
  ["lib/b/far.test.ts", 'import { one } from "@/lib/a/one";\nimport { deep } from "../a/in/deep";'],
]);

test.each([
  ["lib/a/one.ts", ["lib/a/one.test.ts", "lib/b/far.test.ts"]],
  ["lib/a/two.ts", ["lib/a/one.test.ts", "lib/a/whole.db.test.ts"]],
  ["lib/a/in/deep.ts", ["lib/a/one.test.ts", "lib/a/whole.db.test.ts", "lib/b/far.test.ts"]],
  ["lib/a/one.test.ts", ["lib/a/one.test.ts"]],
  ["test/server.ts", ["lib/a/whole.db.test.ts"]],
  ["README.md", ["test/docs/links.test.ts"]],
  ["python/_skillyard/libc.py", ["lib/processes/box.test.ts"]],
  ["Dockerfile", []],
])("a change of %s takes %j", (file, expected) => {
  expect(testsNear([file, file], TESTS)).toEqual(expected);
});
