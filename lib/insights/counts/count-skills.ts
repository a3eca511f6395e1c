import { lowestIdAt } from "@/lib/calls/call-id";
import { callsDeletedBefore } from "@/lib/calls/deleted-calls";
import { latencyBucket } from "@/lib/calls/latency";
import { readRollups } from "@/lib/calls/rollups/read-rollups";
import { addRollup, emptyRollup, type Rollup } from "@/lib/calls/rollups/rollup";
import type { Platform } from "@/lib/platform/platform";
import { HOUR_MS, type TimeRange } from "@/lib/platform/time-range";
import { splitAtHours } from "./split-at-hours";

type SkillCounts = { subject: string; rollup: Rollup };

// Counts what the rollups count. Times within 0.2% of each other travel as one row, however busy the hour was.
const ROLL_UP_LOG = `
SELECT skill, error_kind AS kind, min(duration_ms) AS ms, count(*)::int AS calls
FROM calls
WHERE id >= $2 AND id < $3 AND skill = ANY($1) AND origin = 'live' AND version IS NOT NULL AND ended_at IS NOT NULL
GROUP BY skill, error_kind, floor(500 * ln(duration_ms + 1e-6))`;

async function rollUpLog(
  { pool }: Platform,
  skills: string[],
  { from, to }: Required<TimeRange>,
): Promise<SkillCounts[]> {
  const { rows } = await pool.query<{ skill: string; kind: string | null; ms: number; calls: number }>(
    ROLL_UP_LOG,
    [skills, lowestIdAt(from), lowestIdAt(to)],
  );
  return rows.map(({ skill, kind, ms, calls }) => {
    const failed = kind ? { failures: calls, outcomes: { [kind]: calls } } : {};
    const latency = new Map([[latencyBucket(ms), calls]]);
    return { subject: skill, rollup: { ...emptyRollup(), calls, latency, ...failed } };
  });
}

/** Where the log is gone, only whole hours can be counted. */
function widenWhereDeleted({ from, to }: TimeRange, deletedBefore: Date | null): TimeRange {
  const toHour = (time: Date | undefined, round: (hours: number) => number): Date | undefined =>
    time && deletedBefore && time < deletedBefore
      ? new Date(round(time.getTime() / HOUR_MS) * HOUR_MS)
      : time;
  return { from: toHour(from, Math.floor), to: toHour(to, Math.ceil) };
}

/** Each skill's live calls in a range. Parts of an hour are read from the log, for as long as it has them. */
export async function countSkills(
  platform: Platform,
  skills: string[],
  range: TimeRange,
): Promise<Map<string, Rollup>> {
  const { wholeHours, edges } = splitAtHours(widenWhereDeleted(range, await callsDeletedBefore(platform)));
  const parts = await Promise.all([
    wholeHours
      ? readRollups(platform, { topic: "skill", subjects: skills, slots: [wholeHours] }, ["subject"])
      : [],
    ...edges.map((edge) => rollUpLog(platform, skills, edge)),
  ]);
  const bySkill = new Map<string, Rollup>();
  for (const { subject, rollup } of parts.flat()) {
    const sum = bySkill.get(subject);
    bySkill.set(subject, sum ? addRollup(sum, rollup) : rollup);
  }
  return bySkill;
}
