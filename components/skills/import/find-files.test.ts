import { expect, test } from "vitest";
import { chosenFiles } from "./find-files";

test.each([
  [".env", ".env"],
  ["repo/a/.env", ".env"],
  ["repo/skills/.env", ".env"],
  ["repo/.aws/credentials", ".aws"],
  ["repo/.claude/settings.json", ".claude"],
  ["repo/node_modules/skills/a/SKILL.md", "node_modules"],
  ["skills/.git/config", ".git"],
  ["repo/.claude/skills/a/SKILL.md", undefined],
  ["repo/skills/.curated/a/SKILL.md", undefined],
  [".mine/a/SKILL.md", undefined],
])("%s is left out for %s", (path, clutter) => {
  const file = Object.assign(new File([], "name"), { webkitRelativePath: path });
  expect(chosenFiles([file])).toEqual([clutter ? { clutter } : { path, file }]);
});
