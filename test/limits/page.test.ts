import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMIT_LINES } from "@/scripts/generate/limit-lines";
import { cellsOf } from "@/scripts/generate/limits";
import { root } from "@/tooling/build/locations";

test("each limit names its test by words that are in that file", () => {
  const rows = Object.values(LIMIT_LINES).flatMap(cellsOf);
  expect(rows.length).toBeGreaterThan(0);
  for (const [what, , , ...tests] of rows) {
    expect(tests, what).not.toEqual([]);
    for (const named of tests) {
      const [, file, words] = /^(\S+\.(?:test|spec)\.ts) (.+)$/.exec(named);
      expect(readFileSync(join(root, file), "utf8").includes(words), `${words} in ${file}`).toBe(true);
    }
  }
});
