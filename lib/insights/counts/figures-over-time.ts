import { type RollupQuery, readRollups } from "@/lib/calls/rollups/read-rollups";
import { emptyRollup, sumOf } from "@/lib/calls/rollups/rollup";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { agentOf, type CallFilter, skillsOf } from "./call-filter";
import { type Figures, figuresOf } from "./figures";

async function sourceOf(
  platform: Platform,
  filter: CallFilter,
): Promise<Pick<RollupQuery, "topic" | "subjects">> {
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
  const rollups = slots.map(emptyRollup);
  for (const { slot, rollup } of await readRollups(platform, query, ["slot"])) rollups[slot] = rollup;
  return { total: figuresOf(sumOf(rollups)), series: rollups.map(figuresOf) };
}
