import { matchesEtag, staleEdit } from "@/lib/platform/guard-fields";
import { say, sayAt } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { etagOf, type SkillRow } from "@/lib/skills/find-skill";

export type Preconditions = { name: string; if_match?: string; create_only?: boolean };

/** Refuses a save that would overwrite what its author has not seen. */
export function guardEdit(skill: SkillRow | null, { name, if_match, create_only }: Preconditions): void {
  if (skill && (skill.name !== name || create_only)) {
    const message = say("skill.exists", { name: skill.name });
    throw new Refusal(skill.name === name ? 412 : 409, message, { errors: [sayAt("name", message)] });
  }
  if (if_match !== undefined && !(skill && matchesEtag(if_match, etagOf(skill))))
    throw staleEdit(say("subject.named", { name }));
}
