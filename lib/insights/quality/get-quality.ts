import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { assessmentSchema, assessSkill } from "./assess-skill";
import { findScorable } from "./find-scorable";
import { storeScores } from "./store-scores";

export const qualitySchema = z.object({
  name: z.string(),
  quality: assessmentSchema.nullable(),
  reason: z.string().nullable().describe("Why it has no scores."),
});

export type Quality = z.output<typeof qualitySchema>;

/** Scores a skill now. The evidence holds users' own words, so it takes the right to read calls. */
export const getQuality = verb({
  access: "calls:read",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema }),
  run: async (services: RuntimeServices, _actor, { name }): Promise<Quality> => {
    const found = await findScorable(services, name);
    if ("reason" in found) return { ...found, reason: found.reason.message, quality: null };
    const quality = await assessSkill(services, found);
    await storeScores(services, found, quality);
    return { name: found.skill.name, quality, reason: null };
  },
});
