import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { plainText } from "@/lib/platform/text";
import { demandPrivileges } from "@/lib/skills/privileges";
import { applyToOne } from "@/lib/skills/rollouts/apply-event";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { isNewRead } from "./evidence/difference-keys";
import { requireTrial } from "./find-trial";
import { viewAfterGate, whichRollout } from "./get-rollout";
import { SAMPLES_PER_SKILL } from "./sampling/sample-store";
import type { ReleaseServices } from "./services";
import type { ShadowJob } from "./shadow/shadow-queue";

const AUDITED_AS = {
  accept: "rollout.accepted",
  ignore: "rollout.ignored",
  reopen: "rollout.reopened",
} as const;

function audited({ id, accepted, ignored }: RolloutRow): object {
  return { rollout_id: id, accepted, ignored };
}

export const ruleOnRollout = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input: whichRollout.extend({
    ruling: z
      .enum(["accept", "ignore", "reopen"])
      .describe(
        "accept: it is intended. ignore: leave this field, and all inside it, out. reopen: undo either.",
      ),
    keys: z.array(plainText(200).min(1)).min(1).max(200).describe("Of differences or concerns."),
  }),
  run: async (services: ReleaseServices, actor, { ruling, keys, ...which }) => {
    const { trial, halted } = await commitChange(services, actor, "skills", async (change) => {
      const trial = await requireTrial(change.tx, which);
      const { skill, row, candidate } = trial;
      if (!row.endedAt && ruling !== "reopen") demandPrivileges(actor, candidate.definition);
      const newReads = keys.filter(isNewRead);
      const halted = await change.tx.rolloutPair.findMany({
        where: { rolloutId: row.id, differences: { hasSome: ruling === "accept" ? newReads : [] } },
        select: { rolloutId: true, phase: true, callId: true },
        take: SAMPLES_PER_SKILL,
      });
      const ruled = await applyToOne(change, skill, { type: "ruled", id: row.id, ruling, keys, newReads });
      change.audit({
        action: AUDITED_AS[ruling],
        subject: skill.name,
        before: audited(row),
        after: audited(ruled),
      });
      return { trial, halted };
    });
    // The runs that ended at these reads can now be made in full.
    await services.shadowJobs.add(halted as ShadowJob[]);
    return viewAfterGate(services, trial);
  },
});
