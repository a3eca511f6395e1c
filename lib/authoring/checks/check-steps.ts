import { intersection } from "es-toolkit";
import { isJsonObject } from "@/lib/platform/json";
import { nearestNames } from "@/lib/platform/nearest-names";
import { checkInput, type FieldProblem } from "@/lib/platform/refusal";
import { type Operation, operationSchema, type SkillDefinition } from "@/lib/skills/document";
import { findAction, neededParams, operationsOf } from "@/lib/skills/steps/actions";
import { findCycle, planSteps, templatesOfStep } from "@/lib/skills/steps/plan-steps";
import { type FoundTemplate, findTemplates } from "@/lib/skills/templates/find-templates";
import { SCOPE_ROOTS } from "@/lib/skills/templates/parse-template";

function checkParams({ action, params }: Operation, path: string): FieldProblem[] {
  const definition = findAction(action);
  if (!definition) return [];
  const needs = neededParams(definition);
  const known = [...new Set([...needs.flat(), ...Object.keys(definition.params)])];
  const problems = Object.keys(params)
    .filter((key) => !known.includes(key))
    .map((key) => ({
      path: `${path}.params.${key}`,
      message: `The ${action} action takes only: ${known.join(", ")}.`,
    }));
  for (const choice of needs.filter((keys) => keys.every((key) => params[key] === undefined))) {
    problems.push({
      path: `${path}.params.${choice[0]}`,
      message: `The ${action} action needs ${choice.join(" or ")}.`,
    });
  }
  const own = definition.check?.(params);
  if (own) problems.push({ path: `${path}.params.${own.param}`, message: own.message });
  return problems;
}

function unknown(kind: string, name: string, known: string[]): string {
  const picks = nearestNames(name, known);
  return `There is no ${kind} "${name}".${picks.length > 0 ? ` Pick one of: ${picks.join(", ")}.` : ""}`;
}

/** Undefined where the schema leaves room for fields that it does not list. */
function inputFields({ input_schema: schema }: SkillDefinition): string[] | undefined {
  const isOpen = ["$ref", "allOf", "anyOf", "oneOf", "if", "patternProperties", "additionalProperties"].some(
    (key) => schema[key],
  );
  const fields = isJsonObject(schema.properties) ? Object.keys(schema.properties) : [];
  return isOpen || fields.length === 0 ? undefined : fields;
}

function checkTemplate(
  { path, expressions, error }: FoundTemplate,
  ids: string[],
  fields?: string[],
): FieldProblem[] {
  const messages = expressions
    .flatMap(({ reads }) => reads)
    .flatMap(([root = "", name]) => {
      // A prompt file may also read the step's `values`.
      if (!SCOPE_ROOTS.includes(root))
        return path.endsWith(".params.template") ? [] : unknown("value", root, SCOPE_ROOTS);
      if (root === "steps" && name && !ids.includes(name)) return unknown("step", name, ids);
      if (root === "input" && name && fields && !fields.includes(name))
        return unknown("input field", name, fields);
      return [];
    });
  return [...new Set(error ? [error] : messages)].map((message) => ({ path, message }));
}

/** What can be told about the steps from the document alone. */
export function checkSteps(definition: SkillDefinition): FieldProblem[] {
  const { steps, files, result } = definition;
  const ids = steps.map(({ id }) => String(id));
  const fields = inputFields(definition);
  const problems: FieldProblem[] = [];

  for (const [index, step] of steps.entries()) {
    const path = `steps.${index}`;
    if (ids.indexOf(String(step.id)) < index)
      problems.push({ path: `${path}.id`, message: "An earlier step has this id." });
    for (const field of ["depends_on", "beside"] as const) {
      for (const id of step[field]?.map(String) ?? []) {
        if (!ids.includes(id)) problems.push({ path: `${path}.${field}`, message: unknown("step", id, ids) });
      }
    }
    for (const id of intersection(step.beside?.map(String) ?? [], step.depends_on?.map(String) ?? [])) {
      const message = `It waits for "${id}", so it cannot also run beside it. Remove one of the two.`;
      problems.push({ path: `${path}.beside`, message });
    }
    if (isJsonObject(step.fallback) && "action" in step.fallback) {
      const checked = checkInput(operationSchema.strict(), step.fallback);
      if (!checked.ok)
        problems.push(
          ...checked.problems.map((each) => ({ ...each, path: `${path}.fallback.${each.path}` })),
        );
    }
    problems.push(
      ...templatesOfStep(step, path, files).flatMap((template) => checkTemplate(template, ids, fields)),
    );
  }
  problems.push(
    ...findTemplates(result, "result").flatMap((template) => checkTemplate(template, ids, fields)),
  );
  problems.push(...operationsOf(definition).flatMap(({ operation, path }) => checkParams(operation, path)));

  const cycle = findCycle(planSteps(definition));
  if (cycle) {
    const message = `These steps wait for each other in a cycle: ${cycle.join(" → ")}.`;
    problems.push({ path: `steps.${ids.indexOf(cycle[0] ?? "")}`, message });
  }
  return problems;
}
