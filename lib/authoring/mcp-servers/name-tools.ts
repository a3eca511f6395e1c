import { markedName, toolName } from "@/lib/formats/import/tool-name";
import type { Transaction } from "@/lib/platform/database/db";
import { RESERVED_NAMES } from "@/lib/runtime/built-ins/built-in-tools";
import { skillKey } from "@/lib/skills/find-skill";
import { normalizeText } from "@/lib/skills/normalize-text";

/** A free skill name for each tool. A tool never takes over a namesake, which would hand it that skill's grants. */
export async function nameTools(
  db: Transaction,
  connection: string,
  tools: string[],
): Promise<Map<string, string>> {
  const skills = await db.skill.findMany({ select: { key: true } });
  const taken = new Set([...RESERVED_NAMES, ...skills.map(({ key }) => key)]);
  const isValid = (tool: string): number => Number(toolName(tool) === tool);
  const names = new Map<string, string>();
  // A valid name goes first, so that it is not lost to one that was made to look like it.
  for (const tool of tools.toSorted().sort((a, b) => isValid(b) - isValid(a))) {
    const prefixed = toolName(`${connection}_${normalizeText(tool.trim())}`);
    let name = toolName(normalizeText(tool.trim()));
    if (taken.has(skillKey(name))) name = prefixed;
    while (taken.has(skillKey(name))) name = markedName(prefixed, `${name}\n${tool}`);
    taken.add(skillKey(name));
    names.set(tool, name);
  }
  return names;
}
