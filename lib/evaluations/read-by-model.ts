import { usageNotes } from "@/lib/chat/modes/usage-notes";
import { sameJson } from "@/lib/platform/json";
import type { Catalogue } from "@/lib/routing/catalogue";
import { readsAlikeInSearch } from "@/lib/routing/routing-changes";
import type { SkillDefinition } from "@/lib/skills/document";

/** Whether a model, or the search that picks its tools, could tell the two apart. */
export function readsDifferently(
  catalogue: Catalogue,
  base: SkillDefinition | undefined,
  next: SkillDefinition,
): boolean {
  const shown = (definition: SkillDefinition): unknown[] => {
    const { effect, approval } = catalogue.bindingOf(definition);
    return [definition.name, effect, approval, usageNotes(definition), Boolean(definition.serve_as)];
  };
  return !base || !readsAlikeInSearch(base, next) || !sameJson(shown(base), shown(next));
}
