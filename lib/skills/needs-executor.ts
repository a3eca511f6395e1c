import type { SkillDefinition } from "./document";
import { runKind } from "./steps/actions";

/** Documents are stored as text, so this only narrows down which versions to parse. */
export const MARKED_AS_WAITING = { document: { contains: '"needs_executor":true' } };

/** The mark stops counting once the skill has steps, code or a result. */
export function needsExecutor(definition: SkillDefinition): boolean {
  return definition.needs_executor === true && runKind(definition) === "instructions";
}
