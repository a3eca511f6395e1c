import { type RollupQuery, readRollups } from "@/lib/calls/rollups/read-rollups";
import { addRollup, emptyRollup, type Rollup, sumOf } from "@/lib/calls/rollups/rollup";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { agentOf, type CallFilter, type Selection, selectSkills, strayCalls } from "./call-filter";
import { type Figures, figuresOf } from "./figures";

type Source = Omit<RollupQuery, "slots">;

const ofSkills = (selection: Selection): Source => ({ topic: "skill", ...selection });

/** A stored sum where there is one, and else each skill's rows. */
async function sourcesOf(platform: Platform, filter: CallFilter): Promise<Source[]> {
  const { skill, tag, team } = filter;
  const agent = agentOf(filter);
  if (skill || (tag && team)) return (await selectSkills(platform, filter)).map(ofSkills);
  if (!team) return [{ topic: tag ? "tag" : "all", subjects: [tag ?? ""], agent }];
  const strays = await strayCalls(platform, filter);
  return [{ topic: "team", subjects: [team].flat(), agent }, ...strays.map(ofSkills)];
}

/** The figures of each slot, and of all of them together. */
export async function figuresOverTime(
  platform: Platform,
  filter: CallFilter,
  slots: Slot[],
): Promise<{ total: Figures; series: Figures[] }> {
  const rollups = slots.map(emptyRollup);
  for (const source of await sourcesOf(platform, filter)) {
    for (const { slot, rollup } of await readRollups(platform, { ...source, slots }, ["slot"]))
      addRollup(rollups[slot] as Rollup, rollup);
  }
  return { total: figuresOf(sumOf(rollups)), series: rollups.map(figuresOf) };
}
