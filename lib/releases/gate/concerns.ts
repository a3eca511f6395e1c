import { isDeepStrictEqual } from "node:util";
import type { Catalogue } from "@/lib/routing/catalogue";
import { asksOf } from "@/lib/skills/ceiling";
import { APPROVALS, type SkillDefinition } from "@/lib/skills/document";
import { operationEffect } from "@/lib/skills/effect";
import { operationsOf } from "@/lib/skills/steps/actions";
import { breaksSchema } from "./breaks-schema";

/** A change that no amount of evidence can approve. An operator accepts it by its `key`. */
export type Concern = { key: string; message: string };

function stepEffects(definition: SkillDefinition): Map<string, string> {
  return new Map(
    operationsOf(definition).map(({ operation, path }) => {
      const step = definition.steps[Number(path.split(".")[1])];
      const name = `${step?.id}${path.endsWith("fallback") ? ".fallback" : ""}`;
      return [name, operation.effect ?? operationEffect(operation)];
    }),
  );
}

function changedEffect(
  catalogue: Catalogue,
  base: SkillDefinition,
  candidate: SkillDefinition,
): string | undefined {
  const [before, after] = [catalogue.bindingOf(base).effect, catalogue.bindingOf(candidate).effect];
  if (before !== after) return `Its effect changes from ${before} to ${after}.`;
  const old = stepEffects(base);
  const changed = [...stepEffects(candidate)].find(([id, effect]) => (old.get(id) ?? effect) !== effect);
  return changed && `The effect of the step "${changed[0]}" changes to ${changed[1]}.`;
}

function addedAsks(base: SkillDefinition, candidate: SkillDefinition): string[] {
  const held = asksOf(base).map(({ kind, value }) => [kind, value]);
  const added = asksOf(candidate).filter(
    ({ kind, value }) => !held.some((ask) => isDeepStrictEqual(ask, [kind, value])),
  );
  return [...new Set(added.map(({ kind, value }) => `${kind}: ${value}`))];
}

/** What the two documents alone show to need a person. */
export function concernsAbout(
  catalogue: Catalogue,
  base: SkillDefinition | undefined,
  candidate: SkillDefinition,
): Concern[] {
  const { effect, approval } = catalogue.bindingOf(candidate);
  if (!base)
    return effect === "read" ? [] : [{ key: "change: effect", message: "It is a new skill that writes." }];

  const broken = breaksSchema(base.input_schema, candidate.input_schema);
  const oldApproval = catalogue.bindingOf(base).approval;
  const asks = addedAsks(base, candidate);
  const needs = candidate.depends_on.filter((name) => !base.depends_on.includes(name));
  const messages = {
    "input schema": broken && `It may refuse calls that work today. ${broken}`,
    effect: changedEffect(catalogue, base, candidate),
    approval:
      APPROVALS.indexOf(approval) < APPROVALS.indexOf(oldApproval) &&
      `Its approval is weakened from ${oldApproval} to ${approval}.`,
    capabilities: asks.length > 0 && `It reaches more than before (${asks.join(", ")}).`,
    depends_on: needs.length > 0 && `Callers must now run ${needs.join(" and ")} first.`,
  };
  return Object.entries(messages).flatMap(([what, message]) =>
    message ? { key: `change: ${what}`, message } : [],
  );
}
