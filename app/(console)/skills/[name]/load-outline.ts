import { cache } from "react";
import { currentActor } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { isMember } from "@/lib/access/teams/membership";
import { getSkillOutline } from "@/lib/skills/skill-outline";

export const loadOutline = cache((name: string) => load(getSkillOutline, { name }));

/** The layout then shows the outline, and the tab has nothing to add. */
export async function isAnotherTeams(name: string): Promise<boolean> {
  return !isMember(await currentActor(), (await loadOutline(name)).team);
}
