import { z } from "zod";
import { percentiles } from "@/lib/calls/latency";
import { STEP_ENDINGS } from "@/lib/calls/rollups/findings";
import { readRollups } from "@/lib/calls/rollups/read-rollups";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { agentOf } from "./call-filter";

export const stepFiguresSchema = z.object({
  step: z.string(),
  runs: z.int(),
  p50_ms: z.number().nullable(),
  p95_ms: z.number().nullable(),
  endings: z.record(z.enum(STEP_ENDINGS), z.int()),
});

export type StepFigures = z.output<typeof stepFiguresSchema>;

/** The slowest first. */
export async function stepFigures(
  platform: Platform,
  filter: { skill: string; agent?: string },
  slot: Slot,
): Promise<StepFigures[]> {
  const rows = await readRollups(
    platform,
    { topic: "step", subjects: [filter.skill], agent: agentOf(filter), slots: [slot] },
    ["key"],
  );
  return rows
    .map(({ key, rollup }): StepFigures => {
      const endings = STEP_ENDINGS.map((ending) => [ending, rollup.outcomes[ending] ?? 0]);
      return {
        step: key,
        runs: rollup.calls,
        ...percentiles(rollup.latency),
        endings: Object.fromEntries(endings),
      };
    })
    .sort((one, other) => (other.p95_ms ?? 0) - (one.p95_ms ?? 0) || one.step.localeCompare(other.step));
}
