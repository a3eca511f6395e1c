import type { Actor } from "@/lib/access/actor";
import { type Message, say, sayAt } from "@/lib/platform/message";
import { invalidInput, Refusal } from "@/lib/platform/refusal";

export const DEFAULT_TEAM = "default";
export const EVERY_TEAM = "*";

export type Member = Pick<Actor, "role" | "teams">;

/** A skill or a connection. */
export type Shareable = { team: string; sharedWith: string[] };

/** An admin counts as a member of every team. */
export function isMember({ role, teams }: Member, team: string): boolean {
  return role === "admin" || teams.includes(team);
}

/** For a query's `where`. Undefined, which filters nothing, for an admin. */
export function ownTeams({ role, teams }: Member): { in: string[] } | undefined {
  return role === "admin" ? undefined : { in: teams };
}

/** Whether the skills and agents of `team` may use it. */
export function isOpenTo({ team: owner, sharedWith }: Shareable, team: string): boolean {
  return owner === team || sharedWith.includes(team) || sharedWith.includes(EVERY_TEAM);
}

export function whyNotShared(
  kind: "skill" | "connection",
  thing: (Shareable & { name: string }) | undefined,
  team: string,
): Message | undefined {
  if (!thing || isOpenTo(thing, team)) return undefined;
  return say("team.not_shared", { kind, name: thing.name, owner: thing.team, team });
}

export function whyNotMember(actor: Member, thing: { name: string; team: string }): Message | undefined {
  return isMember(actor, thing.team)
    ? undefined
    : say("team.not_yours", { name: thing.name, team: thing.team });
}

export function demandMember(actor: Member, thing: { name: string; team: string }): void {
  const reason = whyNotMember(actor, thing);
  if (reason) throw new Refusal(403, reason, { team: thing.team });
}

/** Where what this actor creates goes, unless it is given a team. Undefined if they have to choose. */
export function homeTeam(actor: Actor): string | undefined {
  if (actor.createsIn) return actor.createsIn;
  if (actor.teams.length === 1 && actor.role !== "admin") return actor.teams[0];
  return isMember(actor, DEFAULT_TEAM) ? DEFAULT_TEAM : undefined;
}

/** The team of a new thing. It must be one of the actor's. */
export function teamForNew(actor: Actor, named?: string): string {
  const team = named ?? homeTeam(actor);
  if (!team && actor.teams.length === 0) throw new Refusal(403, "team.in_none");
  if (!team) throw invalidInput([sayAt("team", "team.choose", { teams: actor.teams })]);
  if (!isMember(actor, team)) throw new Refusal(403, "team.not_member", { team });
  return team;
}

export function creatingIn(actor: Actor, team: string | undefined): Actor {
  return team ? { ...actor, createsIn: team } : actor;
}
