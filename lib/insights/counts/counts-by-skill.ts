import { queryRollups } from "@/lib/calls/rollups/read-rollups";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { type CallFilter, selectSkills } from "./call-filter";
import type { Outcomes } from "./outcomes";

/** For the skills that had calls. */
export async function countsBySkill(
  platform: Platform,
  filter: CallFilter,
  slot: Slot,
): Promise<Map<string, Outcomes>> {
  const bySkill = new Map<string, Outcomes>();
  for (const selection of await selectSkills(platform, filter)) {
    const rows = await queryRollups<Outcomes & { subject: string }>(
      platform,
      { topic: "skill", ...selection, slots: [slot] },
      {
        select: "subject, sum(calls) AS calls, sum(failures) AS failures",
        rest: "WHERE subject <> '' GROUP BY subject",
      },
    );
    for (const { subject, ...counts } of rows) bySkill.set(subject, counts);
  }
  return bySkill;
}
