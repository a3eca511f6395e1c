import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { invalidInput } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import type { RoutingServices } from "@/lib/routing/services";
import { demandPrivileges } from "@/lib/skills/privileges";
import { ROLLOUT_MODES, type RolloutRow } from "@/lib/skills/rollouts/rollout";
import { demandStaged, requireTrial } from "./find-trial";
import { viewAfterGate } from "./get-rollout";

function termsOf({ mode, share, minHours, margin, auto }: RolloutRow): object {
  return { mode, share, min_hours: minHours, margin, auto };
}

/** A field that is left out stays as it is. */
export const setRollout = verb({
  access: "skills:publish",
  input: z.object({
    name: nameSchema,
    mode: z.enum(ROLLOUT_MODES).optional(),
    share: z
      .number()
      .min(0)
      .max(1)
      .nullish()
      .describe("Null shadows every call of a quiet skill, and else a fifth."),
    min_hours: z.number().min(0).max(8_760).optional(),
    margin: z.number().min(0.001).max(0.5).optional(),
    auto: z.boolean().optional(),
  }),
  run: async (services: RoutingServices, actor, { name, min_hours, ...terms }) => {
    const { skill, row } = await commitChange(services, actor, "skills", async ({ tx, audit }) => {
      const trial = await requireTrial(tx, name);
      demandStaged(trial);
      // Any of these settings can put the version before agents.
      demandPrivileges(actor, trial.candidate.definition);
      if (!trial.base && terms.mode && terms.mode !== "shadow") {
        throw invalidInput([
          { path: "mode", message: "A new skill has no stable version to share its callers with." },
        ]);
      }
      const changed = await tx.rollout.update({
        where: { id: trial.row.id },
        data: { ...terms, minHours: min_hours },
      });
      // A canary's pairs compare no outputs, and would pass for a shadow's.
      if (changed.mode === "shadow" && trial.row.mode !== "shadow")
        await tx.rolloutPair.deleteMany({ where: { rolloutId: changed.id, phase: "staging" } });
      audit({
        action: "rollout.changed",
        subject: trial.skill.name,
        before: termsOf(trial.row),
        after: termsOf(changed),
      });
      return trial;
    });
    return viewAfterGate(services, skill.name, row.version);
  },
});
