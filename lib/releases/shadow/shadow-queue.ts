import { lowestIdAt } from "@/lib/calls/call-id";
import type { Transaction } from "@/lib/platform/database/db";
import { JobQueue } from "@/lib/platform/jobs";
import type { Platform } from "@/lib/platform/platform";
import type { Phase } from "@/lib/skills/rollouts/rollout";

const QUEUE = "shadow";

export type ShadowJob = { rolloutId: string; phase: Phase; callId: string };

/** A slow job may be taken twice. That is harmless: it writes nothing, and its pair is stored once. */
export function shadowQueue(platform: Pick<Platform, "pool" | "log">): JobQueue<ShadowJob> {
  return new JobQueue(platform, {
    name: QUEUE,
    retryLimit: 3,
    expireInSeconds: 45,
    retentionMinutes: 24 * 60,
  });
}

/** The calls up to `until` that wait for a shadow run of the staged version. `db` may be a transaction under way. */
export async function countBacklog(db: Transaction, rolloutId: string, until: Date): Promise<number> {
  const [queue] = await db.$queryRaw<
    { isUsed: boolean }[]
  >`SELECT to_regclass('pgboss.job') IS NOT NULL AS "isUsed"`;
  if (!queue?.isUsed) return 0;
  const [found] = await db.$queryRaw<{ calls: number }[]>`
    SELECT count(DISTINCT call_id)::int AS calls FROM (
      SELECT (data ->> 'callId')::uuid AS call_id FROM pgboss.job
      WHERE name = ${QUEUE} AND state <= 'active' AND data @> ${JSON.stringify({ rolloutId, phase: "staging" })}::jsonb) AS job
    WHERE call_id < ${lowestIdAt(new Date(until.getTime() + 1))}::uuid AND NOT EXISTS (
      SELECT FROM rollout_pairs WHERE rollout_id = ${rolloutId}::uuid AND phase = 'staging' AND call_id = job.call_id
        AND NOT EXISTS (SELECT FROM unnest(differences) AS key WHERE key LIKE 'read %'))`;
  return found?.calls ?? 0;
}
