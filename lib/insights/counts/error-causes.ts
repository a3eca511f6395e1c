import { z } from "zod";
import { queryRollups } from "@/lib/calls/rollups/read-rollups";
import { ERROR_KINDS, type ErrorKind } from "@/lib/platform/failure";
import { inWords } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import { type CallFilter, selectSkills } from "./call-filter";
import { keptCalls } from "./kept-calls";

export const causeSchema = z.object({
  skill: z.string().describe("Empty for a name that no skill has."),
  kind: z.enum(ERROR_KINDS),
  step: z.string().nullable(),
  message: z.string().describe("With the values that change from call to call blanked."),
  calls: z.int(),
  sample_call_id: z.string().nullable().describe("The latest such call, while the log keeps it."),
});

export type Cause = z.output<typeof causeSchema>;

type Counted = { subject: string; key: string; calls: number; lastCall: string };

/** The most frequent first. */
export async function errorCauses(
  platform: Platform,
  filter: CallFilter,
  slot: Slot,
  limit: number,
): Promise<Cause[]> {
  const found: Counted[] = [];
  for (const selection of await selectSkills(platform, filter)) {
    // Whole rollups would join a histogram for every cause, and only the most frequent are wanted.
    const rows = await queryRollups<Counted>(
      platform,
      { topic: "cause", ...selection, slots: [slot] },
      {
        select: 'subject, key, sum(calls) AS calls, max(last_call COLLATE "C") AS "lastCall"',
        rest: `GROUP BY subject, key ORDER BY sum(calls) DESC, subject, key LIMIT ${Math.floor(limit)}`,
      },
    );
    found.push(...rows);
  }
  const counted = found.sort((one, other) => other.calls - one.calls).slice(0, limit);
  const kept = await keptCalls(
    platform,
    counted.map(({ lastCall }) => lastCall),
  );
  return counted.map(({ subject, key, calls, lastCall }) => {
    const [kind, step, message] = JSON.parse(key) as [ErrorKind, string | null, string];
    return {
      skill: subject,
      kind,
      step,
      message: message || inWords("cause.forgotten"),
      calls,
      sample_call_id: kept.has(lastCall) ? lastCall : null,
    };
  });
}
