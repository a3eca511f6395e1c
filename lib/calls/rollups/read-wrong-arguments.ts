import type { Platform } from "@/lib/platform/platform";
import { type RollupQuery, readRollups } from "./read-rollups";

type Counted = {
  path: string;
  outcome: "refused" | "repaired";
  problem: string;
  calls: number;
  lastCall: string;
};

/** The most frequent first. They are counted in general words, which quote no value. */
export async function readWrongArguments(
  platform: Platform,
  { skill, ...within }: { skill: string } & Pick<RollupQuery, "agent" | "slots">,
  limit: number,
): Promise<Counted[]> {
  const query = { topic: "argument" as const, subjects: [skill], ...within };
  return (await readRollups(platform, query, ["key"], limit)).map(({ key, rollup: { calls, lastCall } }) => {
    const [path, outcome, problem] = JSON.parse(key) as [string, Counted["outcome"], string];
    return { path, outcome, problem, calls, lastCall };
  });
}
