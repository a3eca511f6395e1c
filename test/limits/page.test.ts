import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const docs = join(import.meta.dirname, "../../docs/reference");
const rows = readFileSync(join(docs, "limits.md"), "utf8")
  .split("\n## ")[0]
  .split("\n")
  .filter((line) => line.startsWith("|"))
  .slice(2)
  .map((line) => line.split("|").map((cell) => cell.trim()))
  .map(([, , what, , , tests]) => ({ what, tests }));

test("each limit names its test by words that are in that file", () => {
  expect(rows.length).toBeGreaterThan(0);
  for (const { what, tests } of rows) {
    const links = [...tests.matchAll(/\[([^\]]+)\]\(([^)]+\.(?:test|spec)\.ts)\)/g)];
    expect(links, what).not.toEqual([]);
    for (const [, words, file] of links)
      expect(readFileSync(join(docs, file), "utf8").includes(words), `${words} in ${file}`).toBe(true);
  }
});
