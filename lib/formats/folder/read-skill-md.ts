import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { storable } from "@/lib/platform/text";
import { normalizeText } from "@/lib/skills/normalize-text";
import { MAX_SKILL_MD_LENGTH } from "./limits";
import { parseYaml } from "./parse-yaml";
import { Unreadable, type Warn } from "./unreadable";

export type SkillMd = { frontmatter: JsonObject; body: string };

/** What SKILL.md can hold of some instructions. */
export function bodyOf(instructions: string): string {
  return normalizeText(storable(instructions).replace(/\r\n?/g, "\n")).trim();
}

export function readSkillMd(text: string, file: string, warn: Warn): SkillMd {
  if (text.length > MAX_SKILL_MD_LENGTH) {
    const limit = MAX_SKILL_MD_LENGTH.toLocaleString("en");
    throw new Unreadable("file.too_long", { file, limit });
  }
  const lines = text.split("\n");
  const opening = lines.findIndex((line) => line.trim() !== "");
  if (!/^\s*-{3,}\s*$/.test(lines[opening] ?? "")) return { frontmatter: {}, body: text.trim() };

  const closing = lines.findIndex((line, index) => index > opening && /^ ?(-{3,}|\.{3})\s*$/.test(line));
  if (closing < 0) throw new Unreadable("file.open_frontmatter", { file });
  const yaml = lines.slice(opening + 1, closing).join("\n");
  const frontmatter = parseYaml(yaml, { file, linesBefore: opening + 1 }, warn) ?? {};
  if (!isJsonObject(frontmatter)) throw new Unreadable("file.bad_frontmatter", { file });
  return {
    frontmatter,
    body: lines
      .slice(closing + 1)
      .join("\n")
      .trim(),
  };
}
