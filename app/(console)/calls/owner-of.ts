import { perform } from "@/app/_server/perform";
import type { Owned } from "@/components/teams/teams-context";
import type { CallView } from "@/lib/calls/get-call";
import { getSkillOutline } from "@/lib/skills/skill-outline";

/** A call is its skill's team's. One that named no skill has no owner to speak of. */
export async function ownerOf({ skill }: CallView): Promise<Owned | undefined> {
  const found = await perform(getSkillOutline, { name: skill });
  return found.ok ? { name: skill, team: found.value.team } : undefined;
}
