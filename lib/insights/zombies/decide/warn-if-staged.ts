import type { SkillRow } from "@/lib/skills/find-skill";
import { type Remark, remarksOn } from "./plan";

/** Archiving ends a rollout, and undoing that starts none. */
export function warnIfStaged({ name, staging }: SkillRow): Remark[] {
  return remarksOn(name, [
    staging &&
      `The rollout of ${staging.version} ends. That version is kept, and an undo does not stage it again.`,
  ]);
}
