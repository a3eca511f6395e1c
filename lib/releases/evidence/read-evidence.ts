import type { Transaction } from "@/lib/platform/database/db";
import type { Phase, RolloutRow } from "@/lib/skills/rollouts/rollout";
import { countsReused } from "./reused-calls";
import { UNCOUNTED_PAIRS_KEPT } from "./store-pairs";
import { type PairKind, type Weighing, weighPairs } from "./weigh-pairs";

export async function readEvidence(db: Transaction, rollout: RolloutRow, phase: Phase): Promise<Weighing> {
  const kinds = await db.$queryRaw<PairKind[]>`
    SELECT shadowed, old_passed AS "oldPassed", new_passed AS "newPassed", old_refused AS "oldRefused",
      new_refused AS "newRefused", differences, unrepeated, noise, blind, speed,
      input_key IS NOT NULL AND (NOT reused OR ${countsReused(rollout)}) AS counted, count(*)::int AS pairs
    FROM rollout_pairs WHERE rollout_id = ${rollout.id}::uuid AND phase = ${phase}
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11`;
  const recent = await db.rolloutPair.findMany({
    where: { rolloutId: rollout.id, phase },
    select: {
      shadowed: true,
      oldPassed: true,
      newPassed: true,
      oldRefused: true,
      newRefused: true,
      differences: true,
    },
    orderBy: { callId: "desc" },
    take: UNCOUNTED_PAIRS_KEPT,
  });
  return weighPairs(kinds, recent.reverse(), rollout);
}
