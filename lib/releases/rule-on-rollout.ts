import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { plainText } from "@/lib/platform/text";
import type { RoutingServices } from "@/lib/routing/services";
import { demandPrivileges } from "@/lib/skills/privileges";
import { applyToOne } from "@/lib/skills/rollouts/apply-event";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { requireTrial } from "./find-trial";
import { viewAfterGate, whichRollout } from "./get-rollout";
import { isNewRead } from "./shadow/compare-runs";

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
  input: whichRollout.extend({
    ruling: z
      .enum(["accept", "ignore", "reopen"])
      .describe(
        "accept: it is intended. ignore: leave this field, and all inside it, out. reopen: undo either.",
      ),
    keys: z.array(plainText(200).min(1)).min(1).max(200).describe("Of differences or concerns."),
  }),
  run: async (services: RoutingServices, actor, { ruling, keys, ...which }) => {
    const trial = await commitChange(services, actor, "skills", async (change) => {
      const trial = await requireTrial(change.tx, which);
      const { skill, row, candidate } = trial;
      if (!row.endedAt && ruling !== "reopen") demandPrivileges(actor, candidate.definition);
      const newReads = keys.filter(isNewRead);
      const ruled = await applyToOne(change, skill, { type: "ruled", id: row.id, ruling, keys, newReads });
      change.audit({
        action: AUDITED_AS[ruling],
        subject: skill.name,
        before: audited(row),
        after: audited(ruled),
      });
      return trial;
    });
    return viewAfterGate(services, trial);
  },
});
