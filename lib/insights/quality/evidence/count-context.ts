import { toolOf } from "@/lib/chat/build-prompt";
import { usageNotes } from "@/lib/chat/modes/usage-notes";
import { countTokens } from "@/lib/formats/tools/count-tokens";
import type { ContextEvidence } from "@/lib/insights/quality/scores/score-context";
import type { Catalogue, Release } from "@/lib/routing/catalogue";
import type { SkillDefinition } from "@/lib/skills/document";

/** Instructions can be very long, and never change within a version. */
const instructionTokens = new WeakMap<SkillDefinition, number>();

export async function countContext(catalogue: Catalogue, release: Release): Promise<ContextEvidence> {
  const { definition } = release;
  const instructions =
    instructionTokens.get(definition) ?? (await countTokens(definition.instructions.trim()));
  instructionTokens.set(definition, instructions);
  const examples = await countTokens(usageNotes({ ...definition, instructions: "" }));
  return {
    definition: await countTokens(toolOf(catalogue, release)),
    when_chosen: instructions + examples,
    parts: {
      description: await countTokens(definition.description),
      not_for: await countTokens(definition.not_for.join("\n- ")),
      input_schema: await countTokens(definition.input_schema),
      instructions,
      examples,
    },
  };
}
