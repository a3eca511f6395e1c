import type { Actor } from "@/lib/access/actor";
import { isMember } from "@/lib/access/teams/membership";
import type { KnownRequest } from "@/lib/routing/search/preview-routing";
import type { RoutingServices } from "@/lib/routing/services";

/** The teams whose payloads the actor may read, narrowed to `team` if one is given. Undefined for all. */
export function readableTeams(
  { keyring }: Pick<RoutingServices, "keyring">,
  actor: Actor,
  team?: string,
): string[] | undefined {
  if (team) return isMember(actor, team) ? [team] : [];
  return keyring.isInEveryTeam(actor) ? undefined : actor.teams;
}

/** A real search belongs to its agent's team, and an example to its skill's. */
export function mayReadRequest(
  { catalogue }: Pick<RoutingServices, "catalogue">,
  actor: Actor,
  { caller, owner }: Pick<KnownRequest, "caller" | "owner">,
): boolean {
  const team = caller?.agent.team ?? (owner && catalogue.find(owner)?.team);
  return Boolean(team && isMember(actor, team));
}
