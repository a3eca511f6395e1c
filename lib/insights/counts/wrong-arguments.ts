import { z } from "zod";
import { readWrongArguments } from "@/lib/calls/rollups/read-wrong-arguments";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { agentOf } from "./call-filter";
import { keptCalls } from "./kept-calls";

export const wrongArgumentSchema = z.object({
  path: z.string().describe("Empty for the arguments as a whole. `[]` stands for any item of a list."),
  outcome: z.enum(["refused", "repaired"]),
  problem: z.string(),
  calls: z.int(),
  sample_call_id: z.string().nullable().describe("The latest such call, while the log keeps it."),
});

export type WrongArgument = z.output<typeof wrongArgumentSchema>;

const SHOWN = 50;

/** The most frequent first. */
export async function wrongArguments(
  platform: Platform,
  filter: { skill: string; agent?: string },
  slot: Slot,
): Promise<WrongArgument[]> {
  const rows = await readWrongArguments(
    platform,
    { skill: filter.skill, agent: agentOf(filter), slots: [slot] },
    SHOWN,
  );
  const kept = await keptCalls(
    platform,
    rows.map(({ lastCall }) => lastCall),
  );
  return rows.map(({ lastCall, ...row }) => ({
    ...row,
    sample_call_id: kept.has(lastCall) ? lastCall : null,
  }));
}
