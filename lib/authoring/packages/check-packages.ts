import { uniqBy } from "es-toolkit";
import { say, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { problemAt } from "@/lib/processes/packages/declarations";
import { lockIn, readLock } from "@/lib/processes/packages/lock-format";
import { packageOf } from "@/lib/processes/packages/package-names";
import { needsOf } from "@/lib/processes/packages/read-needs";
import { normalName } from "@/lib/processes/packages/requirement";
import type { SkillDefinition } from "@/lib/skills/document";

/** A lock that is not of the form that Skillyard writes. */
export function checkLock({ python_lock }: SkillDefinition): FieldProblem[] {
  const lock = python_lock ? readLock(python_lock) : undefined;
  return lock && "badLine" in lock ? [sayAt("python_lock", "packages.bad_lock", { line: lock.badLine })] : [];
}

/** Imports that no package seems to answer. It goes by names alone, so it can only advise. */
export function undeclaredImports(definition: SkillDefinition): FieldProblem[] {
  const { imports, requirements } = needsOf(definition);
  const needed = uniqBy(
    imports.filter(({ isOptional }) => !isOptional),
    ({ module }) => module,
  );
  if (needed.length === 0) return [];
  const names = [...requirements, ...lockIn(definition.python_lock).pins].map(({ name }) => name);
  return needed.flatMap(({ module, ...place }) => {
    const name = packageOf(module);
    const isAnswered = names.some((each) => each.includes(normalName(module)) || name.startsWith(each));
    return isAnswered ? [] : problemAt(place, say("packages.undeclared", { module, name }));
  });
}
