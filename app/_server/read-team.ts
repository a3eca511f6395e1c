import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { allTeams } from "@/components/teams/all-teams";
import { listTeamRules } from "@/lib/access/teams/list-team-rules";
import { currentActor } from "./current-actor";
import { load } from "./load";
import { returnPath, WANTED_PATH_HEADER } from "./return-path";

export const loadTeams = cache(() => load(listTeamRules, {}));

/**
 * The team that a page is filtered by.
 * A bare address takes a member of one team to that team's, so that later filters and copied links keep it.
 * An address with other filters gets no default, and so a link from a number loses no rows.
 */
export async function readTeam(params: Record<string, string | undefined>): Promise<string | undefined> {
  const [teams, actor] = await Promise.all([loadTeams(), currentActor()]);
  if (teams.length < 2 || params.team === allTeams(teams)) return undefined;
  const [own, ...others] = actor.role === "admin" ? [] : actor.teams;
  const address = returnPath((await headers()).get(WANTED_PATH_HEADER));
  if (own && others.length === 0 && !address.includes("?"))
    redirect(`${address}?${new URLSearchParams({ team: own })}`);
  return params.team;
}
