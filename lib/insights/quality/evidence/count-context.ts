import { setImmediate } from "node:timers/promises";
import { toolOf } from "@/lib/chat/build-prompt";
import { usageNotes } from "@/lib/chat/modes/usage-notes";
import { countTokens } from "@/lib/formats/tools/count-tokens";
import type { ContextEvidence } from "@/lib/insights/quality/scores/score-context";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { Release } from "@/lib/routing/catalogue-skill";
import type { SkillDefinition } from "@/lib/skills/document";

/** Instructions can be very long, and never change within a version. */
const instructionTokens = new WeakMap<SkillDefinition, number>();

const PIECE_CHARACTERS = 20_000;

/** Other requests are served between pieces. No token spans the start of a line that begins with a letter. */
async function countInPieces(text: string): Promise<number> {
  const lineStart = /(?<=\n)\p{L}/gu;
  let tokens = 0;
  for (let start = 0; start < text.length; ) {
    lineStart.lastIndex = start + PIECE_CHARACTERS;
    const end = lineStart.exec(text)?.index ?? text.length;
    tokens += await countTokens(text.slice(start, end));
    start = end;
    await setImmediate();
  }
  return tokens;
}

export async function countContext(catalogue: Catalogue, release: Release): Promise<ContextEvidence> {
  const { definition } = release;
  const instructions =
    instructionTokens.get(definition) ?? (await countInPieces(definition.instructions.trim()));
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
