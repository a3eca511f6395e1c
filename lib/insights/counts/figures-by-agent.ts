import { readRollups } from "@/lib/calls/rollups/read-rollups";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { type Figures, figuresOf } from "./figures";

export async function figuresByAgent(
  platform: Platform,
  skill: string,
  slot: Slot,
): Promise<Map<string, Figures>> {
  const rows = await readRollups(
    platform,
    { topic: "skill", subjects: [skill], agent: "each", slots: [slot] },
    ["agent"],
  );
  return new Map(rows.map(({ agent, rollup }) => [agent, figuresOf(rollup)]));
}
