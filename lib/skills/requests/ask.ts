import { z } from "zod";
import { requireAgent } from "@/lib/access/agents/agent";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { versionSchema } from "@/lib/skills/document";
import { requireSkill, requireVersion, type SkillRow } from "@/lib/skills/find-skill";
import { EVERY_AGENT } from "@/lib/skills/grants/edit-grants";
import { noteSchema, peopleBehind, type SkillRequest, viewRequest } from "./request";

export const MAX_OPEN_REQUESTS = 2_000;

type Wish = { note: string } & (
  | { kind: "grant"; agent: { id: string; name: string }; version?: undefined }
  | { kind: "publish"; version: string; agent?: undefined }
);

/** Asking again gives the request that is open. */
export async function openRequest(
  { tx, actor, at, audit }: Change,
  skill: SkillRow,
  { kind, agent, version, note }: Wish,
): Promise<SkillRequest> {
  const subject = { kind, skillId: skill.id, agentId: agent?.id, version };
  const earlier = await tx.skillRequest.findFirst({ where: { ...subject, state: "open" } });
  if (earlier) return viewRequest(tx, actor, earlier.id);
  if (
    (await tx.skillRequest.count({ where: { requestedBy: actor.name, state: "open" } })) >= MAX_OPEN_REQUESTS
  )
    throw new Refusal(429, "request.too_many", { max: MAX_OPEN_REQUESTS });
  const askers = await peopleBehind(tx, actor);
  const { id } = await tx.skillRequest.create({
    data: { ...subject, note, askers, requestedBy: actor.name, requestedAt: at },
  });
  audit({ action: "request.made", subject: skill.name, after: { kind, agent: agent?.name, version, note } });
  return viewRequest(tx, actor, id);
}

export const askForGrant = verb({
  access: "skills:grant",
  scope: { agent: "agent" },
  input: z.strictObject({ name: nameSchema, agent: nameSchema, note: noteSchema }),
  run: (platform: Platform, actor, { name, note, ...given }): Promise<SkillRequest> =>
    commitChange(platform, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      const agent = await requireAgent(change.tx, given.agent);
      if (skill.allowedAgents.some((each) => each === EVERY_AGENT || each === agent.name))
        throw new Refusal(409, "request.already_granted", { skill: skill.name, agent: agent.name });
      return openRequest(change, skill, { kind: "grant", agent, note });
    }),
});

export const askForReview = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: z.strictObject({ name: nameSchema, version: versionSchema, note: noteSchema }),
  run: (platform: Platform, actor, { name, version, note }): Promise<SkillRequest> =>
    commitChange(platform, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      const { id } = await requireVersion(change.tx, skill, { version });
      if (id === skill.stableId)
        throw new Refusal(409, "request.already_stable", { skill: skill.name, version });
      return openRequest(change, skill, { kind: "publish", version, note });
    }),
});
