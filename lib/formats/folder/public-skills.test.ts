import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { publicData } from "@/test/public-data";
import { readSkillFolder } from "./read-skill-folder";
import { validName } from "./valid-name";

const data = publicData("skill-md");

function writtenDescription(text, quirk) {
  const frontmatter = text.replaceAll("\r", "").split(/^\uFEFF?---$/m)[1];
  const isStrict = !/unquoted-colon|invalid-yaml/.test(quirk);
  return (isStrict ? load(frontmatter).description : /^description:(.*)$/m.exec(frontmatter)[1]).trim();
}

describe.skipIf(!data.exists)("public SKILL.md files", () => {
  test("each reads with its name and its whole description", () => {
    const lines = readFileSync(join(data.path, "expected.jsonl"), "utf8").trim().split("\n");
    expect(lines.length).toBeGreaterThan(0);
    for (const { path, name, quirk, description_starts } of lines.map((line) => JSON.parse(line))) {
      const bytes = readFileSync(join(data.path, path));
      const reading = readSkillFolder(new Map([["SKILL.md", bytes]]), {
        folderName: basename(dirname(path)),
      });
      const description = writtenDescription(bytes.toString(), quirk);
      expect(description.startsWith(description_starts), path).toBe(true);
      expect(reading, path).toMatchObject({ ok: true, document: { name: validName(name), description } });
    }
  });
});
