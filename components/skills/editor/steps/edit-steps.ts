import { freeName, unlessEmpty, withoutFields } from "@/components/schema-form/json-fields";
import { withFunction, wordsInCode } from "@/components/skills/editor/code/starters";
import type { Operation, SkillDocument, Step } from "@/lib/skills/document";
import { findAction } from "@/lib/skills/steps/actions";
import { patched } from "./map-operations";

/** Stands for a function that is yet to be added to main.ts. No action can have this name. */
export const NEW_FUNCTION = "+";

type Started = { operation: Operation; files: SkillDocument["files"] };

export function startOperation({ files, steps }: SkillDocument, action: string): Started {
  if (action !== NEW_FUNCTION) {
    return { operation: { action, params: findAction(action)?.starter ?? {} }, files };
  }
  const name = freeName("compute", [...wordsInCode(files), ...steps.map((step) => step.action)]);
  return { operation: { action: name, params: {} }, files: withFunction(files, name) };
}

export function addStep(draft: SkillDocument, action: string): Partial<SkillDocument> {
  const { operation, files } = startOperation(draft, action);
  const ids = draft.steps.map(({ id }) => String(id));
  const id = freeName(operation.action.replaceAll("$", "_").slice(0, 60), ids);
  return { steps: [...draft.steps, { id, ...operation }], files };
}

export function moveStep({ steps }: SkillDocument, from: number, to: number): Partial<SkillDocument> {
  return { steps: steps.toSpliced(from, 1).toSpliced(to, 0, ...steps.slice(from, from + 1)) };
}

export function withoutStep(ids: Step["depends_on"], id: string): Step["depends_on"] {
  const others = ids?.filter((other) => String(other) !== id);
  return others?.length ? others : undefined;
}

/** Templates that read the step are left for their author, and show as problems. */
export function removeStep(draft: SkillDocument, index: number): Partial<SkillDocument> {
  const id = String(draft.steps[index]?.id);
  const steps = draft.steps.toSpliced(index, 1);
  if (steps.some((step) => String(step.id) === id)) return { steps };
  return {
    steps: steps.map((step) =>
      patched(step, { depends_on: withoutStep(step.depends_on, id), beside: withoutStep(step.beside, id) }),
    ),
    tests: draft.tests.map((test) =>
      patched(test, { responses: unlessEmpty(withoutFields(test.responses ?? {}, [id, `${id}.fallback`])) }),
    ),
  };
}
