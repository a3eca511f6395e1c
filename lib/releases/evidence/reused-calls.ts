import { lowestIdAt } from "@/lib/calls/call-id";
import type { Transaction } from "@/lib/platform/database/db";
import type { Phase, RolloutRow } from "@/lib/skills/rollouts/rollout";
import type { Pair } from "./pair";
import { rulingOn } from "./weigh-pairs";

/** Accepting this key counts the reused calls all the same. */
export const REUSED_CALLS = "reused calls";
/** Ten times the samples that are shown of a difference. Its mend is then tested on calls that its author never saw. */
export const COMMON_FROM = 50;

type Seen = { rolloutId: string; phase: Phase; key: string };

export function countsReused({ accepted }: RolloutRow): boolean {
  return accepted.includes(REUSED_CALLS);
}

/** The skill's earlier rollouts that showed a rare difference, which nobody intended. */
async function withRareFaults(db: Transaction, { skillId, startedAt }: RolloutRow): Promise<string[]> {
  const earlier = await db.rollout.findMany({ where: { skillId, startedAt: { lt: startedAt } } });
  if (earlier.length === 0) return [];
  const seen = await db.$queryRaw<Seen[]>`
    SELECT rollout_id AS "rolloutId", phase, key
    FROM rollout_pairs, unnest(differences) AS key
    WHERE rollout_id = ANY (${earlier.map(({ id }) => id)}::uuid[])
    GROUP BY 1, 2, 3 HAVING count(input_key) < ${COMMON_FROM}`;
  return earlier
    .filter((row) =>
      seen.some(
        ({ rolloutId, phase, key }) =>
          rolloutId === row.id &&
          // Nobody mends a version for what it showed on its way to stable.
          (phase === "watch" || row.state !== "promoted") &&
          !rulingOn(key, row),
      ),
    )
    .map(({ id }) => id);
}

/**
 * The ids of those calls that are no fair test. A version that is mended for the few calls on which the last one went
 * wrong passes all of that one's calls, however many rare faults it still has. So none of them is evidence again.
 */
export async function reusedCalls(db: Transaction, row: RolloutRow, pairs: Pair[]): Promise<Set<string>> {
  const start = lowestIdAt(row.startedAt);
  const recorded = pairs.filter(({ callId }) => callId < start);
  const rollouts = recorded.length > 0 ? await withRareFaults(db, row) : [];
  if (rollouts.length === 0) return new Set();
  const used = await db.rolloutPair.findMany({
    where: {
      rolloutId: { in: rollouts },
      OR: [
        { callId: { in: recorded.map(({ callId }) => callId) } },
        { inputKey: { in: recorded.flatMap(({ inputKey }) => inputKey ?? []) } },
      ],
    },
    select: { callId: true, inputKey: true },
  });
  const names = new Set(used.flatMap(({ callId, inputKey }) => [callId, inputKey ?? callId]));
  return new Set(
    recorded.flatMap(({ callId, inputKey }) =>
      names.has(callId) || names.has(inputKey ?? "") ? callId : [],
    ),
  );
}
