import { sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { Catalogue } from "@/lib/routing/catalogue";
import { visibleDeletes } from "@/lib/skills/code/inspect-code";
import type { SkillDefinition } from "@/lib/skills/document";
import { exceeds, operationEffect, ownEffect } from "@/lib/skills/effect";
import { pythonDeletes } from "@/lib/skills/python/inspect-python";
import { nestedSkillNames, operationsOf, textFiles } from "@/lib/skills/steps/actions";

/** What a document plainly does that Outbound will refuse, since its effect is milder. */
export function beyondEffect(catalogue: Catalogue, definition: SkillDefinition): FieldProblem[] {
  const limit = ownEffect(definition);
  if (limit === "destructive") return [];
  const steps = operationsOf(definition).flatMap(({ path, operation }) => {
    const effect = operationEffect(operation);
    return exceeds(effect, limit) ? sayAt(path, "advice.step_beyond_effect", { effect, limit }) : [];
  });
  const deleting = definition.entry
    ? pythonDeletes(definition)
    : visibleDeletes({ files: textFiles(definition), shared: definition.shared_files ?? {} });
  const code = deleting.map(({ path, line }) => sayAt(path, "advice.code_beyond_effect", { line, limit }));
  const nested = (definition.effect ? nestedSkillNames(definition) : []).flatMap((name) => {
    const stable = catalogue.find(name)?.stable;
    const effect = stable ? catalogue.bindingOf(stable.definition).effect : "read";
    return exceeds(effect, limit)
      ? sayAt("effect", "advice.call_beyond_effect", { name, effect, limit })
      : [];
  });
  return [...steps, ...code, ...nested];
}
