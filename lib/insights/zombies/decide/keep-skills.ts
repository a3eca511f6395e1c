import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { say, sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { invalidInput } from "@/lib/platform/refusal";
import { DAY_MS, timeRangeSchema } from "@/lib/platform/time-range";
import { commitPlan, noteField, remarksOn, skillsField, storeDecisions } from "./plan";
import { openCopies } from "./working-copy";

export const MAX_KEEP_YEARS = 5;

/** Holds skills out of the queue until a date. Agents notice nothing, so there is nothing to preview. */
export const keepSkills = verb({
  access: "skills:publish",
  scope: { skill: "skills" },
  input: z.strictObject({
    skills: skillsField,
    until: timeRangeSchema.shape.to.unwrap().describe("A date alone is midnight in UTC."),
    note: noteField,
  }),
  run: async (platform: Platform, actor, { skills, until, note }) => {
    const ahead = until.getTime() - platform.now().getTime();
    if (ahead <= 0 || ahead > MAX_KEEP_YEARS * 366 * DAY_MS) {
      throw invalidInput([sayAt("until", "keep.bad_date", { max: MAX_KEEP_YEARS })]);
    }
    const copies = (await openCopies(platform.db, skills)).all;
    const rows = copies.map(({ row }) => row);
    return commitPlan(platform, actor, {
      copies,
      blockers: rows.flatMap(({ name, state, stableId }) =>
        remarksOn(name, [(state !== "active" || !stableId) && say("keep.not_live")]),
      ),
      warnings: [],
      apply: (change) => {
        for (const { name } of rows)
          change.audit({ action: "skill.kept", subject: name, after: { until, note } });
        return storeDecisions(
          change,
          rows.map(({ id }) => ({ skillId: id, action: "keep", keepUntil: until, note })),
        );
      },
    });
  },
});
