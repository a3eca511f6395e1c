import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { findSkill } from "@/lib/skills/find-skill";
import { requiresReview } from "@/lib/skills/requests/demand-review";
import { IN_ORDER_STAGED, keptTerms, type Terms } from "@/lib/skills/rollouts/rollout";

export type NextTerms = Terms & { hasStable: boolean };

/** The settings that a version would get if it were staged now, also for a skill that is yet to be made. */
export const getNextTerms = verb({
  access: "library:read",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema }),
  run: async ({ db }: Platform, _actor, { name }): Promise<NextTerms> => {
    const skill = await findSkill(db, name);
    const [last] = skill
      ? await db.rollout.findMany({ where: { skillId: skill.id }, orderBy: IN_ORDER_STAGED, take: -1 })
      : [];
    const hasStable = Boolean(skill?.stableId);
    const isReviewed = skill !== null && (await requiresReview(db, skill.team));
    return { ...keptTerms(last, hasStable, isReviewed), hasStable };
  },
});
