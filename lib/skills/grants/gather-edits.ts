import type { Actor } from "@/lib/access/actor";
import { demandMember, ownTeams } from "@/lib/access/teams/membership";
import type { Transaction } from "@/lib/platform/database/db";
import { type Message, say } from "@/lib/platform/message";
import { nearestNames } from "@/lib/platform/nearest-names";
import { type FieldProblem, invalidInput } from "@/lib/platform/refusal";
import { skillKey } from "@/lib/skills/find-skill";
import { EVERY_AGENT, type GrantEdits } from "./edit-grants";
import type { GrantEntry, GrantRequest } from "./grant-request";

export type EditedSkill = { name: string; allowedAgents: string[]; edits: GrantEdits };

const MAX_PROBLEMS = 20;

function unknownAgent(name: string, agents: string[]): Message {
  const nearest = nearestNames(name, agents).join(", ");
  return say("grant.unknown_agent", { name, hasNearest: Boolean(nearest), nearest });
}

function unknownTarget({ skill, tag }: GrantEntry): Message {
  return skill ? say("grant.unknown_skill", { skill }) : say("grant.unknown_tag", { tag });
}

/** Every skill that a request names, or of the actor's teams that it reaches by tag, with its edits. A name that matches nothing is refused. */
export async function gatherEdits(
  db: Transaction,
  actor: Actor,
  request: GrantRequest,
  agents: string[],
): Promise<EditedSkill[]> {
  const entries = [...request.grant, ...request.revoke];
  const keys = new Set(entries.flatMap(({ skill }) => (skill ? skillKey(skill) : [])));
  const tags = new Set(entries.flatMap(({ tag }) => tag ?? []));
  const rows = await db.skill.findMany({
    where: { OR: [{ key: { in: [...keys] } }, { tags: { hasSome: [...tags] }, team: ownTeams(actor) }] },
    select: { name: true, key: true, team: true, state: true, tags: true, allowedAgents: true },
    orderBy: { key: "asc" },
  });
  for (const row of rows) demandMember(actor, row);
  const skills = rows.map((row) => ({ ...row, edits: new Map<string, boolean>() }));
  const byKey = new Map(skills.map((skill) => [skill.key, [skill]]));
  const byTag = new Map([...tags].map((tag): [string, typeof skills] => [tag, []]));
  for (const skill of skills) for (const tag of skill.tags) byTag.get(tag)?.push(skill);

  const existing = new Set([EVERY_AGENT, ...agents]);
  // A skill may list an agent that was never created, and that can be revoked too.
  const known = {
    grant: existing,
    revoke: new Set([...existing, ...rows.flatMap((row) => row.allowedAgents)]),
  };
  const problems: FieldProblem[] = [];
  for (const side of ["grant", "revoke"] as const) {
    for (const [index, entry] of request[side].entries()) {
      if (problems.length >= MAX_PROBLEMS) break;
      const { agent, skill, tag = "" } = entry;
      const reached = (skill ? byKey.get(skillKey(skill)) : byTag.get(tag)) ?? [];
      if (reached.length === 0) {
        problems.push({ path: `${side}.${index}.${skill ? "skill" : "tag"}`, ...unknownTarget(entry) });
      } else if (!known[side].has(agent)) {
        problems.push({ path: `${side}.${index}.agent`, ...unknownAgent(agent, agents) });
      }
      // A tag grants no archived skill, but does revoke one, or restoring it would bring the access back.
      const affected =
        skill || side === "revoke" ? reached : reached.filter(({ state }) => state !== "archived");
      for (const { edits } of affected) edits.set(agent, side === "grant");
    }
  }
  if (problems.length > 0) throw invalidInput(problems);
  return skills.filter(({ edits }) => edits.size > 0);
}
