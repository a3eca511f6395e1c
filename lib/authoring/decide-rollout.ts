import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords, sayAt } from "@/lib/platform/message";
import { invalidInput } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import { demandAsSeen } from "@/lib/releases/demand-as-seen";
import { promote, reject, rollBack } from "@/lib/releases/end-rollout";
import { readEvidence } from "@/lib/releases/evidence/read-evidence";
import { requireTrial, type SkillTrial } from "@/lib/releases/find-trial";
import { viewAfterGate, whichRollout } from "@/lib/releases/get-rollout";
import { viewOfTrial } from "@/lib/releases/rollout-view";
import type { RuntimeServices } from "@/lib/runtime/services";
import { demandStaged, ROLLOUT_STATES } from "@/lib/skills/rollouts/rollout";
import { clearToRun } from "./checks/clear-for-release";
import { promoteIfOutdated } from "./promote-if-outdated";
import { restoreAccessFields, restoreAccessIfAsked } from "./restore-access";

const DONE = {
  promote: "rollout.promoted",
  reject: "rollout.rejected",
  roll_back: "rollout.rolled_back",
} as const;

const input = whichRollout.extend({
  decision: z.enum(["promote", "reject", "roll_back"]),
  ...restoreAccessFields,
  state: z
    .enum(ROLLOUT_STATES)
    .optional()
    .describe("The state that you read. If it has moved since, you get 409."),
  differences: z
    .array(plainText(1_000))
    .max(1_000)
    .optional()
    .describe(
      "To promote: the keys of the open differences that you read. If there is another, you get 409.",
    ),
});

/** An operator's own verdict. A promotion by hand is watched, and rolled back if the new version fails. */
export const decideRollout = verb({
  access: "skills:publish",
  scope: { skill: "name" },
  input,
  run: async (
    services: RuntimeServices,
    actor,
    { decision, state, differences, restore_access, if_match, ...which },
  ) => {
    if (restore_access && decision !== "roll_back")
      throw invalidInput([sayAt("restore_access", "rollout.restore_without_rollback")]);
    const readAsSeen = async (db: Transaction): Promise<SkillTrial> => {
      const trial = await requireTrial(db, which);
      const seen = { state, differences: decision === "promote" ? differences : undefined };
      if (state || differences) demandAsSeen(await viewOfTrial(services, trial, db), seen);
      return trial;
    };
    const merged = decision === "promote" && (await promoteIfOutdated(services, actor, readAsSeen));
    if (merged) return viewAfterGate(services, merged);

    const trial = await commitChange(services, actor, "skills", async (change) => {
      const trial = await readAsSeen(change.tx);
      const { skill, row, base, candidate } = trial;
      const access = { restore_access: restore_access && base !== undefined, if_match };
      await restoreAccessIfAsked(change, { name: skill.name, version: row.baseVersion, ...access });
      const evidence = await readEvidence(change.tx, row, decision === "roll_back" ? "watch" : "staging");
      const ending = {
        skill: skill.name,
        row,
        evidence,
        reason: inWords(DONE[decision], { by: actor.name }),
      };
      if (decision === "roll_back") {
        if (base && row.state === "promoted") clearToRun(services, actor, base.definition);
        await rollBack(change, ending);
      } else if (decision === "promote") {
        demandStaged(trial);
        clearToRun(services, actor, candidate.definition);
        const open = evidence.open.map(({ key }) => key);
        const accepts = open.filter((key) => differences?.includes(key) ?? true);
        await promote(change, ending, { passedGate: false, accepts });
      } else await reject(change, ending);
      return trial;
    });
    return viewAfterGate(services, trial);
  },
});
