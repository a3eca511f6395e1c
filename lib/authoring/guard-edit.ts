import { matchesEtag, staleEdit } from "@/lib/platform/guard-fields";
import { Refusal } from "@/lib/platform/refusal";
import { etagOf, type SkillRow } from "@/lib/skills/find-skill";

export type Preconditions = { name: string; if_match?: string; create_only?: boolean };

/** Refuses a save that would overwrite what its author has not seen. */
export function guardEdit(skill: SkillRow | null, { name, if_match, create_only }: Preconditions): void {
  if (skill && (skill.name !== name || create_only)) {
    const message = `A skill named "${skill.name}" exists, and names are unique whatever their letter case.`;
    throw new Refusal(skill.name === name ? 412 : 409, message, { errors: [{ path: "name", message }] });
  }
  if (if_match !== undefined && !(skill && matchesEtag(if_match, etagOf(skill))))
    throw staleEdit(`"${name}"`);
}
