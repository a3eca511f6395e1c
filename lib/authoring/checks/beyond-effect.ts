import type { FieldProblem } from "@/lib/platform/refusal";
import type { Catalogue } from "@/lib/routing/catalogue";
import { visibleDeletes } from "@/lib/skills/code/inspect-code";
import type { SkillDefinition } from "@/lib/skills/document";
import { exceeds, operationEffect, ownEffect } from "@/lib/skills/effect";
import { nestedSkillNames, operationsOf, textFiles } from "@/lib/skills/steps/actions";

const DOES = { read: "reads", write: "writes", destructive: "deletes" };

/** What a document plainly does that Outbound will refuse, since its effect is milder. */
export function beyondEffect(catalogue: Catalogue, definition: SkillDefinition): FieldProblem[] {
  const limit = ownEffect(definition);
  if (limit === "destructive") return [];
  const refused = `but the skill's effect is ${limit}, so it will be refused.`;
  const steps = operationsOf(definition).flatMap(({ path, operation }) => {
    const effect = operationEffect(operation);
    return exceeds(effect, limit) ? { path, message: `This step ${DOES[effect]}, ${refused}` } : [];
  });
  const code = visibleDeletes({ files: textFiles(definition), shared: definition.shared_files ?? {} }).map(
    ({ path, line }) => ({ path, message: `Line ${line} deletes, ${refused} Set effect to destructive.` }),
  );
  const nested = (definition.effect ? nestedSkillNames(definition) : []).flatMap((name) => {
    const stable = catalogue.find(name)?.stable;
    const effect = stable ? catalogue.bindingOf(stable.definition).effect : "read";
    const message = `It calls "${name}", which ${DOES[effect]}, ${refused} Set effect to ${effect}.`;
    return exceeds(effect, limit) ? { path: "effect", message } : [];
  });
  return [...steps, ...code, ...nested];
}
