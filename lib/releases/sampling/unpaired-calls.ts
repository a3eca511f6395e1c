import { lowestIdAt } from "@/lib/calls/call-id";
import type { Transaction } from "@/lib/platform/database/db";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";
import { SAMPLES_PER_SKILL } from "./sample-store";

/** The recorded calls of any version that has been stable, which have no pair in this rollout yet. Newest first. */
export async function unpairedCalls(
  db: Transaction,
  skill: string,
  row: RolloutRow,
  { limit = SAMPLES_PER_SKILL, before }: { limit?: number; before?: Date } = {},
): Promise<string[]> {
  if (!row.baseVersion) return [];
  const bound = before ? lowestIdAt(before) : null;
  const calls = await db.$queryRaw<{ callId: string }[]>`
    SELECT call_id AS "callId" FROM call_samples AS sample
    WHERE skill = ${skill} AND (${bound}::uuid IS NULL OR call_id < ${bound}::uuid)
      AND (version = ${row.baseVersion} OR version IN (
        SELECT version FROM skill_versions WHERE skill_id = ${row.skillId}::uuid AND published_at IS NOT NULL))
      AND NOT EXISTS (
        SELECT FROM rollout_pairs WHERE rollout_id = ${row.id}::uuid AND phase = 'staging' AND call_id = sample.call_id)
    ORDER BY call_id DESC LIMIT ${limit}`;
  return calls.map(({ callId }) => callId);
}
