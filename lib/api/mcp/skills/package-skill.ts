import { SKILL_LIMITS, type Skill, skillEntry } from "@modelcontextprotocol/server/ext/skills";
import type { Logger } from "pino";
import { isInstructions } from "@/lib/api/mcp/page-of-skills";
import { SKILL_MD } from "@/lib/formats/folder/file-names";
import type { Release } from "@/lib/routing/catalogue-skill";
import type { SkillDefinition } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { portableName, skillMd } from "./skill-md";

type Content = SkillDefinition["files"][string];

export type SkillPackage = {
  entry: Skill;
  /** What the addresses of its files start with. */
  root: string;
  files: Map<string, Content>;
};

const packages = new WeakMap<SkillDefinition, Promise<SkillPackage | undefined>>();

export function decoded(content: Content): string | Buffer {
  return typeof content === "string" ? content : Buffer.from(content.base64, "base64");
}

async function build(release: Release): Promise<SkillPackage> {
  const { name, files: own } = release.definition;
  // The first part always names the skill here, so that `a_b` and `a-b` stay apart.
  const folder = [...new Set([skillKey(name), portableName(name)])].join("/");
  const files = new Map<string, Content>([
    ["SKILL.md", skillMd(release)],
    ...Object.entries(own).filter(([path]) => !SKILL_MD.test(path)),
  ]);
  if (files.size > SKILL_LIMITS.files) throw new Error(`It has more than ${SKILL_LIMITS.files} files.`);
  const bytes = Object.fromEntries([...files].map(([path, content]) => [path, decoded(content)]));
  return { entry: await skillEntry(folder, bytes), root: `skill://${folder}/`, files };
}

/** Undefined for a skill that runs, and for one that the extension cannot carry, which stays a tool. */
export async function packageSkill(release: Release, log: Logger): Promise<SkillPackage | undefined> {
  const { definition } = release;
  if (!isInstructions(definition)) return undefined;
  if (!packages.has(definition)) {
    const built = build(release).catch((error: unknown) => {
      log.warn({ err: error, skill: definition.name }, "Cannot serve this skill's files over MCP");
      return undefined;
    });
    packages.set(definition, built);
  }
  return packages.get(definition);
}
