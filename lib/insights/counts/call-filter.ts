import type { RollupQuery } from "@/lib/calls/rollups/read-rollups";
import type { Platform } from "@/lib/platform/platform";

/** A tag or a team stands for the skills that it has now. Of several teams, any will do. */
export type CallFilter = { agent?: string; tag?: string; skill?: string; team?: string | string[] };

export type Selection = Pick<RollupQuery, "subjects" | "agent" | "agentTeams">;

const REMOVED_SKILLS = `
SELECT name FROM tallied_skills AS t WHERE NOT EXISTS (SELECT FROM skills WHERE key = lower(t.name) AND name = t.name)`;

export function agentOf({ agent }: CallFilter): RollupQuery["agent"] {
  return agent ? { name: agent } : undefined;
}

/** A call of a name that no skill has belongs to its agent's team. */
export async function strayCalls({ pool }: Platform, filter: CallFilter): Promise<Selection[]> {
  const { team, tag, skill } = filter;
  if (!team || tag) return [];
  const removed = (await pool.query<{ name: string }>(REMOVED_SKILLS)).rows.map(({ name }) => name);
  const subjects = ["", ...removed].filter((name) => !skill || name === skill);
  return [{ subjects, agent: agentOf(filter) ?? "each", agentTeams: [team].flat() }];
}

/** The rows that the filter keeps, of a topic whose subjects are skills. No subject is in two of them. */
export async function selectSkills(platform: Platform, filter: CallFilter): Promise<Selection[]> {
  const { tag, skill, team } = filter;
  const agent = agentOf(filter);
  if (!tag && !team) return [{ subjects: skill ? [skill] : undefined, agent }];
  const skills = await platform.db.skill.findMany({
    where: {
      tags: tag ? { has: tag } : undefined,
      team: team ? { in: [team].flat() } : undefined,
      name: skill || undefined,
    },
    select: { name: true },
  });
  return [{ subjects: skills.map(({ name }) => name), agent }, ...(await strayCalls(platform, filter))];
}
