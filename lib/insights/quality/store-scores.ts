import type { Transaction } from "@/lib/platform/database/db";
import type { Assessment } from "./assess-skill";
import type { Scorable } from "./find-scorable";
import { type Fix, SCORE_NAMES, type ScoreName } from "./scores/score";

export type Summary = { next_fix: Fix | null; not_applicable: ScoreName[] };

/**
 * Keeps the scores for the library's table, unless newer ones are there or the skill has gone. They are due again
 * after as long as the skill has been unchanged, from a minute to an hour: evidence moves fastest after a change.
 */
export async function storeScores(
  { db }: { db: Transaction },
  { skillId, revision }: Scorable,
  assessment: Assessment,
): Promise<void> {
  const { version, trigger, correctness, recoverability, context, next_fix } = assessment;
  const at = new Date(assessment.computed_at);
  const lowest = Math.min(...SCORE_NAMES.flatMap((name) => assessment[name].score ?? []));
  const not_applicable = SCORE_NAMES.filter((name) => assessment[name].state === "not_applicable");
  const summary: Summary = { next_fix, not_applicable };
  const isWaiting = trigger.evidence.mode === "waiting";
  await db.$executeRaw`
    INSERT INTO quality_scores AS q (skill_id, version, trigger, correctness, recoverability, context, lowest,
      summary, computed_at, revision, changed_at, due_at)
    SELECT id, ${version}, ${trigger.score}::int, ${correctness.score}::int, ${recoverability.score}::int,
      ${context.score}::int, ${lowest}::int, ${JSON.stringify(summary)}, ${at}, ${revision}::int, ${at},
      ${at}::timestamptz + interval '1 minute'
    FROM skills WHERE id = ${skillId}::uuid FOR KEY SHARE
    ON CONFLICT (skill_id) DO UPDATE SET version = excluded.version, trigger = excluded.trigger,
      correctness = excluded.correctness, recoverability = excluded.recoverability, context = excluded.context,
      lowest = excluded.lowest, summary = excluded.summary, computed_at = excluded.computed_at,
      revision = excluded.revision,
      changed_at = CASE WHEN q.revision = excluded.revision THEN q.changed_at ELSE excluded.changed_at END,
      due_at = CASE WHEN q.revision <> excluded.revision OR ${isWaiting}::boolean THEN excluded.due_at
        ELSE greatest(excluded.due_at,
          excluded.computed_at + least(excluded.computed_at - q.changed_at, interval '1 hour')) END
    WHERE q.revision < excluded.revision
      OR (q.revision = excluded.revision AND coalesce(q.computed_at <= excluded.computed_at, true))`;
}
