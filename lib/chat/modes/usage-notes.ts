import type { SkillDefinition } from "@/lib/skills/document";
import { scriptsNote } from "@/lib/skills/scripts/script-call";
import { runKind } from "@/lib/skills/steps/actions";

const MAX_INLINE_CHARACTERS = 8_000;

/** What a tool's definition leaves out. Empty when there is nothing. */
export function usageNotes(definition: SkillDefinition): string {
  const { instructions, depends_on, examples } = definition;
  const isLeftToCall = instructions.length > MAX_INLINE_CHARACTERS && runKind(definition) === "instructions";
  return [
    isLeftToCall ? "Call it to read its instructions." : instructions.trim(),
    !isLeftToCall && scriptsNote(definition),
    depends_on.length > 0 && `Call ${depends_on.join(" and ")} first.`,
    examples.length > 0 && `Examples: ${JSON.stringify(examples)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function usageSection(definition: SkillDefinition): string {
  const notes = usageNotes(definition);
  return notes && `## Skill: ${definition.name}\n\n${notes}`;
}
