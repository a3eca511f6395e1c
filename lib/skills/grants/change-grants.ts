import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { checkInput, Refusal } from "@/lib/platform/refusal";
import { someOf } from "@/lib/platform/some-of";
import { documentSchema } from "@/lib/skills/document";
import { carvesWildcard, editGrants } from "./edit-grants";
import { type EditedSkill, gatherEdits } from "./gather-edits";
import { type GrantRequest, grantRequestSchema } from "./grant-request";
import { type GrantChange, grantChangeSchema, writeGrants } from "./write-grants";

export const grantOutcomeSchema = z.object({
  changes: z.array(grantChangeSchema),
  unchanged: z.int().describe("How many of the skills were already as asked."),
});

export type GrantOutcome = z.infer<typeof grantOutcomeSchema>;

function refuseCarving(skills: EditedSkill[]): void {
  const open = skills.filter(({ allowedAgents, edits }) => carvesWildcard(allowedAgents, edits));
  if (open.length === 0) return;
  const subject = someOf(open.map(({ name }) => `"${name}"`));
  throw new Refusal(409, "grant.to_every_agent", { skills: subject, count: open.length });
}

/** A list that a skill document may not hold would make the skill impossible to save again. */
function refuseOverlong(changes: GrantChange[]): void {
  const overlong = changes.find(({ after }) => !checkInput(documentSchema.shape.allowed_agents, after).ok);
  if (!overlong) return;
  const { skill, after } = overlong;
  throw new Refusal(422, "grant.too_many_agents", { skill, count: after.length });
}

export async function planGrants(
  db: Transaction,
  actor: Actor,
  request: GrantRequest,
): Promise<GrantOutcome> {
  const rows = await db.agent.findMany({ select: { name: true }, orderBy: { name: "asc" } });
  const agents = rows.map(({ name }) => name);
  const skills = await gatherEdits(db, actor, request, agents);
  if (!request.expand_wildcard) refuseCarving(skills);
  const changes = skills
    .map(({ name, allowedAgents, edits }) => ({
      skill: name,
      before: allowedAgents,
      after: editGrants(allowedAgents, edits, agents),
    }))
    .filter(({ before, after }) => !isDeepStrictEqual(before, after));
  refuseOverlong(changes);
  return { changes, unchanged: skills.length - changes.length };
}

/** All of it or none. It edits each list as it stands, so two people's changes never undo each other. */
export const changeGrants = verb({
  access: "skills:grant",
  scope: "sifted",
  input: grantRequestSchema,
  run: (platform: Platform, actor, request): Promise<GrantOutcome> => {
    if (request.dry_run) return planGrants(platform.db, actor, request);
    return commitChange(platform, actor, "skills", async (change) => {
      const outcome = await planGrants(change.tx, actor, request);
      await writeGrants(change, outcome.changes);
      return outcome;
    });
  },
});
