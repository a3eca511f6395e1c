import { z } from "zod";
import type { Transaction } from "@/lib/platform/database/db";
import { readEvidence } from "@/lib/releases/evidence/read-evidence";
import { countsReused } from "@/lib/releases/evidence/reused-calls";
import type { Outcome } from "@/lib/releases/evidence/weigh-pairs";
import { promoteEvidence, rejectEvidence } from "@/lib/releases/gate/betting-test";
import { total } from "@/lib/releases/gate/judge";
import type { Phase, RolloutRow } from "@/lib/skills/rollouts/rollout";

const MAX_POINTS = 80;

export const evidencePointSchema = z.object({
  at: z.string(),
  pairs: z.int(),
  promote_evidence: z.number(),
  reject_evidence: z.number(),
});

export type EvidencePoint = z.output<typeof evidencePointSchema>;

type Slice = Outcome & { point: number; at: Date; pairs: number };

/** How the evidence grew, with today's rulings and margin applied to all of it. */
export async function evidenceHistory(
  db: Transaction,
  row: RolloutRow,
  phase: Phase,
): Promise<EvidencePoint[]> {
  const { resultOf } = await readEvidence(db, row, phase);
  const slices = await db.$queryRaw<Slice[]>`
    SELECT point, old_passed AS "oldPassed", new_passed AS "newPassed", differences, shadowed,
      old_refused AS "oldRefused", new_refused AS "newRefused", max(at) AS at, count(*)::int AS pairs
    FROM (
      SELECT at, old_passed, new_passed, differences, shadowed, old_refused, new_refused,
        ntile(${MAX_POINTS}::int) OVER (ORDER BY at, call_id) AS point
      FROM rollout_pairs WHERE rollout_id = ${row.id}::uuid AND phase = ${phase} AND input_key IS NOT NULL
        AND (NOT reused OR ${countsReused(row)})) AS placed
    GROUP BY 1, 2, 3, 4, 5, 6, 7 ORDER BY 1, 8`;
  const counts = { ties: 0, wins: 0, losses: 0 };
  const points = new Map<number, EvidencePoint>();
  for (const slice of slices) {
    const result = resultOf(slice);
    if (result === "dropped") continue;
    counts[result === "tie" || result === "win" ? (`${result}s` as const) : "losses"] += slice.pairs;
    points.set(slice.point, {
      at: slice.at.toISOString(),
      pairs: total(counts),
      promote_evidence: promoteEvidence(counts, row.margin),
      reject_evidence: rejectEvidence(counts),
    });
  }
  return [...points.values()];
}
