import { z } from "zod";
import type { Change } from "@/lib/access/commit-change";
import { skillKey } from "@/lib/skills/find-skill";
import { closeGranted } from "@/lib/skills/requests/request";

export const grantChangeSchema = z.object({
  skill: z.string(),
  before: z.array(z.string()),
  after: z.array(z.string()),
});

/** One skill's `allowed_agents`, before and after. */
export type GrantChange = z.infer<typeof grantChangeSchema>;

/** One statement for any number of skills, since other changes to skills wait for this transaction. */
export async function writeGrants(change: Change, changes: GrantChange[]): Promise<void> {
  const { tx, at, revision, audit } = change;
  const rows = JSON.stringify(changes.map(({ skill, after }) => ({ key: skillKey(skill), agents: after })));
  await tx.$executeRaw`
    UPDATE skills SET allowed_agents = given.agents, revision = ${revision}, updated_at = ${at}
    FROM json_to_recordset(${rows}::json) AS given(key text, agents text[])
    WHERE skills.key = given.key`;
  await closeGranted(change);
  for (const { skill, before, after } of changes) {
    audit({
      action: "skill.access_changed",
      subject: skill,
      before: { allowed_agents: before },
      after: { allowed_agents: after },
    });
  }
}
