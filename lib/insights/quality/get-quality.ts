import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { isMember } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { type Assessment, assessmentSchema, assessSkill } from "./assess-skill";
import { findScorable } from "./find-scorable";
import { storeScores } from "./store-scores";

export const qualitySchema = z.object({
  name: z.string(),
  quality: assessmentSchema.nullable(),
  reason: z.string().nullable().describe("Why it has no scores."),
});

export type Quality = z.output<typeof qualitySchema>;

/** A real request belongs to its agent's team, which may not be the skill's. */
function asReadBy({ keyring }: RuntimeServices, actor: Actor, quality: Assessment): Assessment {
  const { evidence } = quality.trigger;
  const phrasings = evidence.phrasings.filter(
    ({ agent }) => agent === null || isMember(actor, keyring.agent(agent)?.team ?? ""),
  );
  const withheld = evidence.phrasings.length - phrasings.length;
  if (withheld === 0) return quality;
  return { ...quality, trigger: { ...quality.trigger, evidence: { ...evidence, phrasings, withheld } } };
}

/** Scores a skill now. The evidence holds users' own words, so it takes the right to read calls. */
export const getQuality = verb({
  access: "calls:read",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema }),
  run: async (services: RuntimeServices, actor, { name }): Promise<Quality> => {
    const found = await findScorable(services, name);
    if ("reason" in found) return { ...found, reason: found.reason.message, quality: null };
    const quality = await assessSkill(services, found);
    await storeScores(services, found, quality);
    return { name: found.skill.name, quality: asReadBy(services, actor, quality), reason: null };
  },
});
