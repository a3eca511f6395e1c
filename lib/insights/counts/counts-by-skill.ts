import { queryRollups } from "@/lib/calls/rollups/read-rollups";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { agentOf, type CallFilter, skillsOf } from "./call-filter";
import type { Outcomes } from "./outcomes";

/** For the skills that had calls. */
export async function countsBySkill(
  platform: Platform,
  filter: CallFilter,
  slot: Slot,
): Promise<Map<string, Outcomes>> {
  const rows = await queryRollups<Outcomes & { subject: string }>(
    platform,
    { topic: "skill", subjects: await skillsOf(platform, filter), agent: agentOf(filter), slots: [slot] },
    {
      select: "subject, sum(calls) AS calls, sum(failures) AS failures",
      rest: "WHERE subject <> '' GROUP BY subject",
    },
  );
  return new Map(rows.map(({ subject, ...counts }) => [subject, counts]));
}
