import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { rule } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { requireSkill } from "@/lib/skills/find-skill";
import { applyEvent } from "@/lib/skills/rollouts/apply-event";

/** A kept canary answers users the moment that it is staged, so the way out has to come before. */
export const startNextInShadow = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: z.object({
    name: nameSchema,
    mode: z.literal("shadow", rule("rollout.not_shadow")),
  }),
  run: (platform: Platform, actor, { name, mode }) =>
    commitChange(platform, actor, "skills", async (change) => {
      const skill = await requireSkill(change.tx, name);
      await applyEvent(change, skill, { type: "next_in_shadow" });
      change.audit({ action: "rollout.changed", subject: skill.name, after: { next_mode: mode } });
      return { mode };
    }),
});
