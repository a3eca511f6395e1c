import type { Actor } from "@/lib/access/actor";
import { isMember } from "@/lib/access/teams/membership";
import type { Prisma } from "@/lib/platform/database/db";
import { ownSkills } from "@/lib/routing/reach";
import type { RoutingServices } from "@/lib/routing/services";
import { skillKey } from "@/lib/skills/find-skill";

/** A case belongs to its skill's team. One for no skill belongs to the team that stored it. */
export function ownCases(
  services: RoutingServices,
  actor: Actor,
  team?: string,
): Prisma.EvaluationCaseWhereInput {
  const skills = ownSkills(services, actor, team);
  if (!skills) return {};
  const teams = team ? [team].filter((each) => isMember(actor, each)) : actor.teams;
  return { OR: [{ skillKey: { in: skills.map(skillKey) } }, { skillKey: null, team: { in: teams } }] };
}
