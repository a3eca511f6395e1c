import { intersection } from "es-toolkit";
import { isJsonObject } from "@/lib/platform/json";
import { nearestNames } from "@/lib/platform/nearest-names";
import { checkInput, type FieldProblem } from "@/lib/platform/refusal";
import { type Operation, operationSchema, type SkillDefinition } from "@/lib/skills/document";
import { type BuiltInAction, isBuiltInAction, operationsOf } from "@/lib/skills/steps/actions";
import { findCycle, planSteps, templatesOfStep } from "@/lib/skills/steps/plan-steps";
import { type FoundTemplate, findTemplates } from "@/lib/skills/templates/find-templates";
import { isTemplate, SCOPE_ROOTS } from "@/lib/skills/templates/parse-template";
import { textOf } from "@/lib/skills/text-of";

/** Each inner list of `needs` is a choice: one of its params must be given. */
const PARAMS: Record<BuiltInAction, { needs: string[][]; optional: string[] }> = {
  http: {
    needs: [],
    optional: [
      "method",
      "path",
      "url",
      "query",
      "headers",
      "body",
      "styles",
      "allow_reserved",
      "part_types",
      "result_headers",
      "business_errors",
    ],
  },
  sql: { needs: [["query"]], optional: ["values"] },
  email: { needs: [["to"], ["subject"], ["text", "html"]], optional: ["cc", "reply_to", "attachments"] },
  files: { needs: [["op"]], optional: ["path", "to", "content", "recursive", "overwrite"] },
  extract: { needs: [["artifact", "html"]], optional: ["url"] },
  llm: { needs: [["prompt", "template"]], optional: ["system", "schema", "values", "max_tokens"] },
  mcp: { needs: [["tool", "resource", "prompt"]], optional: ["arguments", "fits", "business_errors"] },
  skill: { needs: [["name"]], optional: ["input"] },
  assert: { needs: [["that"]], optional: ["message"] },
  template: { needs: [["value"]], optional: [] },
};

function checkParams({ action, params }: Operation, path: string): FieldProblem[] {
  if (!isBuiltInAction(action)) return [];
  const { needs, optional } = PARAMS[action];
  const known = [...needs.flat(), ...optional];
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
  if (action === "skill" && isTemplate(textOf(params.name))) {
    problems.push({
      path: `${path}.params.name`,
      message: "Name the skill literally, so that its rules can bind this one.",
    });
  }
  if (action === "sql" && /^\s*\{\{/.test(textOf(params.query))) {
    const message =
      "An expression in a query is a value, never SQL. To run a query that is given as input, use ctx.sql in code.";
    problems.push({ path: `${path}.params.query`, message });
  }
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
