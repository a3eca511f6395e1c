import { readTallies } from "@/lib/calls/rollups/read-tallies";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { type Figures, figuresOf } from "./figures";

export async function figuresByAgent(
  platform: Platform,
  skill: string,
  slot: Slot,
): Promise<Map<string, Figures>> {
  const rows = await readTallies(
    platform,
    { topic: "skill", subjects: [skill], agent: "each", slots: [slot] },
    ["agent"],
  );
  return new Map(rows.map(({ agent, tally }) => [agent, figuresOf(tally)]));
}
