import { z } from "zod";
import { readTallies } from "@/lib/calls/rollups/read-tallies";
import type { Platform } from "@/lib/platform/platform";
import { agentOf, type Slot } from "./call-filter";
import { sampleFinder } from "./sample-finder";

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
  const rows = await readTallies(
    platform,
    { topic: "argument", subjects: [filter.skill], agent: agentOf(filter), slots: [slot] },
    ["key"],
    SHOWN,
  );
  const sampleOf = await sampleFinder(platform, rows);
  return rows.map(({ key, tally }) => {
    const [path, outcome, problem] = JSON.parse(key) as [string, WrongArgument["outcome"], string];
    return { path, outcome, problem, calls: tally.calls, sample_call_id: sampleOf(tally) };
  });
}
