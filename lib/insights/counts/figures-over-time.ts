import { readTallies, type TallyQuery } from "@/lib/calls/rollups/read-tallies";
import { emptyTally, sumOf } from "@/lib/calls/rollups/tally";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { agentOf, type CallFilter, skillsOf } from "./call-filter";
import { type Figures, figuresOf } from "./figures";

async function sourceOf(
  platform: Platform,
  filter: CallFilter,
): Promise<Pick<TallyQuery, "topic" | "subjects">> {
  if (filter.skill) return { topic: "skill", subjects: await skillsOf(platform, filter) };
  return filter.tag ? { topic: "tag", subjects: [filter.tag] } : { topic: "all", subjects: [""] };
}

/** The figures of each slot, and of all of them together. */
export async function figuresOverTime(
  platform: Platform,
  filter: CallFilter,
  slots: Slot[],
): Promise<{ total: Figures; series: Figures[] }> {
  const query = { ...(await sourceOf(platform, filter)), agent: agentOf(filter), slots };
  const tallies = slots.map(emptyTally);
  for (const { slot, tally } of await readTallies(platform, query, ["slot"])) tallies[slot] = tally;
  return { total: figuresOf(sumOf(tallies)), series: tallies.map(figuresOf) };
}
