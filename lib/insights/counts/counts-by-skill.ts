import { queryTallies } from "@/lib/calls/rollups/read-tallies";
import type { Platform } from "@/lib/platform/platform";
import { agentOf, type CallFilter, type Slot, skillsOf } from "./call-filter";

type SkillCounts = { calls: number; failures: number };

/** For the skills that had calls. */
export async function countsBySkill(
  platform: Platform,
  filter: CallFilter,
  slot: Slot,
): Promise<Map<string, SkillCounts>> {
  const rows = await queryTallies<SkillCounts & { subject: string }>(
    platform,
    { topic: "skill", subjects: await skillsOf(platform, filter), agent: agentOf(filter), slots: [slot] },
    {
      select: "subject, sum(calls) AS calls, sum(failures) AS failures",
      rest: "WHERE subject <> '' GROUP BY subject",
    },
  );
  return new Map(rows.map(({ subject, ...counts }) => [subject, counts]));
}
