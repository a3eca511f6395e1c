import { say } from "@/lib/platform/message";
import type { SkillRow } from "@/lib/skills/find-skill";
import { type Remark, remarksOn } from "./plan";

/** Archiving ends a rollout, and undoing that starts none. */
export function warnIfStaged({ name, staging }: SkillRow): Remark[] {
  return remarksOn(name, [staging && say("decision.ends_rollout", { version: staging.version })]);
}
