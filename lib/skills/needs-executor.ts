import type { SkillDefinition } from "./document";
import { runKind } from "./steps/actions";

/** The mark stops counting once the skill has steps, code or a result. */
export function needsExecutor(definition: SkillDefinition): boolean {
  return definition.needs_executor === true && runKind(definition) === "instructions";
}
