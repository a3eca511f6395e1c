import { isDeepStrictEqual } from "node:util";
import type { Catalogue } from "@/lib/routing/catalogue";
import { attemptsOf } from "@/lib/runtime/steps/retry";
import { asksOf } from "@/lib/skills/ceiling";
import { APPROVALS, type SkillDefinition } from "@/lib/skills/document";
import { mayWrite, operationEffect } from "@/lib/skills/effect";
import type { GuardedField } from "@/lib/skills/field-classes";
import { isServedAlike } from "@/lib/skills/served/address";
import { isBuiltInAction, operationsOf } from "@/lib/skills/steps/actions";
import { planSteps, stepsAfter } from "@/lib/skills/steps/plan-steps";
import { breaksSchema } from "./breaks-schema";
import { noLongerSensitive } from "./no-longer-sensitive";

/** A change that no amount of evidence can approve. An operator accepts it by its `key`. */
export type Concern = { key: string; message: string };

type Versions = { base: SkillDefinition; candidate: SkillDefinition; catalogue: Catalogue };

/** Messages by what they are about. Anything falsy means that nothing is the matter. */
type Rule = (versions: Versions) => Record<string, string | false | undefined>;

function stepEffects(definition: SkillDefinition): Map<string, string> {
  return new Map(
    operationsOf(definition).map(({ operation, path }) => {
      const step = definition.steps[Number(path.split(".")[1])];
      const name = `${step?.id}${path.endsWith("fallback") ? ".fallback" : ""}`;
      return [name, operation.effect ?? operationEffect(operation)];
    }),
  );
}

function changedStepEffect({ base, candidate }: Versions): string | undefined {
  const old = stepEffects(base);
  const changed = [...stepEffects(candidate)].find(([id, effect]) => (old.get(id) ?? effect) !== effect);
  return changed && `The effect of the step "${changed[0]}" changes to ${changed[1]}.`;
}

/** A retry shows only when a request fails, which is just when a write may be made twice. */
function retriedWrite({ base, candidate, catalogue }: Versions): string | undefined {
  const retriesOf = (definition: SkillDefinition): number => {
    const skillWrites = catalogue.writes(definition);
    const writing = definition.steps.filter((step) =>
      isBuiltInAction(step.action) && step.action !== "skill"
        ? operationEffect(step) !== "read"
        : skillWrites && step.effect !== "read",
    );
    return writing.reduce((sum, step) => sum + attemptsOf(step) - 1, 0);
  };
  return retriesOf(candidate) > retriesOf(base)
    ? "It retries a write more often, which can make that write twice."
    : undefined;
}

/** The race that this opens shows only on a call whose check fails, and then not every time. */
function uncheckedWrite({ base, candidate }: Versions): string | undefined {
  const [before, after] = [planSteps(base), planSteps(candidate)];
  const writes = candidate.steps.filter((step) => mayWrite(step, candidate)).map(({ id }) => String(id));
  for (const { id } of after.filter(({ step }) => step.action === "assert")) {
    const [waited, waits] = [stepsAfter(before, id), stepsAfter(after, id)];
    const freed = writes.find((write) => waited.has(write) && !waits.has(write));
    if (freed) return `The step "${freed}" can write, and no longer waits for the check "${id}".`;
  }
  return undefined;
}

function addedAsks({ base, candidate }: Versions): string | undefined {
  const held = asksOf(base).map(({ kind, value }) => [kind, value]);
  const added = asksOf(candidate)
    .filter(({ kind, value }) => !held.some((ask) => isDeepStrictEqual(ask, [kind, value])))
    .map(({ kind, value }) => `${kind}: ${value}`);
  return added.length > 0 ? `It reaches more than before (${[...new Set(added)].join(", ")}).` : undefined;
}

function unmarked(side: "input" | "output", { base, candidate }: Versions): string | false {
  const fields = noLongerSensitive(side, base[`${side}_schema`], candidate[`${side}_schema`]);
  return (
    fields.length > 0 &&
    `It no longer marks ${fields.slice(0, 10).join(", ")} as sensitive, so logs would show such values in the clear.`
  );
}

const RULES: Record<GuardedField, Rule> = {
  name: ({ base, candidate }) => ({ name: base.name !== candidate.name && "It has another name." }),
  input_schema: (versions) => {
    const broken = breaksSchema(versions.base.input_schema, versions.candidate.input_schema);
    return {
      "input schema": broken && `It may refuse calls that work today. ${broken}`,
      "sensitive input": unmarked("input", versions),
    };
  },
  output_schema: (versions) => ({ "sensitive output": unmarked("output", versions) }),
  effect: ({ base, candidate, catalogue }) => {
    const [before, after] = [catalogue.bindingOf(base).effect, catalogue.bindingOf(candidate).effect];
    return { effect: before !== after && `Its effect changes from ${before} to ${after}.` };
  },
  steps: (versions) => ({
    "step effect": changedStepEffect(versions),
    retry: retriedWrite(versions),
    "step order": uncheckedWrite(versions),
  }),
  approval: ({ base, candidate, catalogue }) => {
    const [before, after] = [catalogue.bindingOf(base).approval, catalogue.bindingOf(candidate).approval];
    const how = APPROVALS.indexOf(after) < APPROVALS.indexOf(before) ? "is weakened" : "is tightened";
    return { approval: before !== after && `Its approval ${how} from ${before} to ${after}.` };
  },
  serve_as: ({ base, candidate }) => ({
    serve_as: !isServedAlike(base, candidate) && "Clients would find it under another kind or address.",
  }),
  capabilities: (versions) => ({ capabilities: addedAsks(versions) }),
  depends_on: ({ base, candidate }) => {
    const onlyIn = (one: SkillDefinition, other: SkillDefinition): string =>
      one.depends_on.filter((name) => !other.depends_on.includes(name)).join(" and ");
    const [added, dropped] = [onlyIn(candidate, base), onlyIn(base, candidate)];
    return {
      depends_on: added && `Callers must now run ${added} first.`,
      "dropped depends_on": dropped && `Callers no longer have to run ${dropped} first.`,
    };
  },
};

/** What the two documents alone show to need a person. */
export function concernsAbout(
  catalogue: Catalogue,
  base: SkillDefinition | undefined,
  candidate: SkillDefinition,
): Concern[] {
  if (!base) {
    const writes = catalogue.writes(candidate);
    return writes ? [{ key: "change: effect", message: "It is a new skill that writes." }] : [];
  }
  return Object.values(RULES)
    .flatMap((rule) => Object.entries(rule({ base, candidate, catalogue })))
    .flatMap(([what, message]) => (message ? { key: `change: ${what}`, message } : []));
}
