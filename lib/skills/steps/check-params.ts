import { sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { Operation } from "@/lib/skills/document";
import { findAction, neededParams } from "./actions";

/** What a built-in action has against an operation's params. */
export function checkParams({ action, params }: Operation, path: string): FieldProblem[] {
  const definition = findAction(action);
  if (!definition) return [];
  const needs = neededParams(definition);
  const known = [...new Set([...needs.flat(), ...Object.keys(definition.params)])];
  const problems = Object.keys(params)
    .filter((key) => !known.includes(key))
    .map((key) => sayAt(`${path}.params.${key}`, "step.unknown_param", { action, known }));
  for (const choice of needs.filter((keys) => keys.every((key) => params[key] === undefined))) {
    problems.push(
      sayAt(`${path}.params.${choice[0]}`, "step.missing_param", { action, params: choice.join(" or ") }),
    );
  }
  const own = definition.check?.(params);
  if (own) problems.push(sayAt(`${path}.params.${own.param}`, own));
  return problems;
}
