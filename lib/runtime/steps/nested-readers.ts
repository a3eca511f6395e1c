import type { Release } from "@/lib/routing/catalogue-skill";
import type { Frame, Run } from "@/lib/runtime/frame";
import { ownEffect } from "@/lib/skills/effect";
import { nestedSkillNames } from "@/lib/skills/steps/actions";

/** The version of a nested skill that this call runs. */
export function nestedRelease({ nested, services }: Frame, name: string): Release | undefined {
  const skill = services.catalogue.find(name);
  return nested ? nested.find(({ definition }) => definition.name === skill?.name) : skill?.stable;
}

function onlyReads(frame: Frame, name: string): boolean {
  const reached = new Set([name]);
  for (const each of reached) {
    const definition = nestedRelease(frame, each)?.definition;
    if (!definition || ownEffect(definition) !== "read") return false;
    if (!definition.effect) for (const inner of nestedSkillNames(definition)) reached.add(inner);
  }
  return true;
}

/** The skills that this run's steps call, and that cannot write in this call. */
export function nestedReaders({ frame, definition }: Run): string[] {
  const mayNest = definition.steps.some(({ action, fallback }) => action === "skill" || fallback);
  return mayNest ? nestedSkillNames(definition).filter((name) => onlyReads(frame, name)) : [];
}
