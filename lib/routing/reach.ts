import type { Keyring } from "@/lib/access/keyring";
import { isMember, type Member } from "@/lib/access/teams/membership";
import type { Catalogue } from "./catalogue";

type Library = { catalogue: Catalogue; keyring: Keyring };
type Owned = { name: string; team: string };

/** Undefined where nothing is to be left out, so that what was removed, and is nobody's, shows too. */
function namesWithin(keyring: Keyring, things: Owned[], actor: Member, team?: string): string[] | undefined {
  if (!team && keyring.isInEveryTeam(actor)) return undefined;
  return things.flatMap((each) =>
    isMember(actor, each.team) && (!team || each.team === team) ? each.name : [],
  );
}

/** The names of the skills whose payloads the actor may read, perhaps of one team only. Undefined for all. */
export function ownSkills(
  { catalogue, keyring }: Library,
  actor: Member,
  team?: string,
): string[] | undefined {
  return namesWithin(keyring, catalogue.all(), actor, team);
}

/** As `ownSkills`, for agents. */
export function ownAgents({ keyring }: Library, actor: Member, team?: string): string[] | undefined {
  const agents = keyring.agentNames().flatMap((name) => keyring.agent(name) ?? []);
  return namesWithin(keyring, agents, actor, team);
}

export function ownsSkill({ catalogue, keyring }: Library, actor: Member, name: string): boolean {
  const skill = catalogue.find(name);
  return skill ? isMember(actor, skill.team) : keyring.isInEveryTeam(actor);
}
