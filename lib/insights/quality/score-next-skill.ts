import type { Transaction } from "@/lib/platform/database/db";
import type { Lease } from "@/lib/platform/lease";
import type { RuntimeServices } from "@/lib/runtime/services";
import { assessSkill } from "./assess-skill";
import { findScorable } from "./find-scorable";
import { storeScores } from "./store-scores";

/** A skill whose scoring fails waits this long, so that it holds up no other. */
const RETRY_MS = 300_000;

type Due = { id: string; name: string };

/** New and changed skills go first, then the longest overdue. */
export async function nextToScore(db: Transaction, at: Date): Promise<Due | undefined> {
  const [next] = await db.$queryRaw<Due[]>`
    SELECT s.id::text, s.name FROM skills AS s LEFT JOIN quality_scores AS q ON q.skill_id = s.id
    WHERE s.state = 'active' AND s.stable_id IS NOT NULL AND s.redirect IS NULL AND s.kind = 'tool'
      AND (q.skill_id IS NULL OR q.revision < s.revision OR q.due_at <= ${at})
    ORDER BY q.revision = s.revision NULLS FIRST, q.due_at, s.key LIMIT 1`;
  return next;
}

function noteAttempt(tx: Transaction, { id }: Due, at: Date): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO quality_scores AS q (skill_id, revision, changed_at, due_at)
    SELECT id, revision, ${at}, ${new Date(at.getTime() + RETRY_MS)} FROM skills WHERE id = ${id}::uuid FOR KEY SHARE
    ON CONFLICT (skill_id) DO UPDATE SET revision = excluded.revision, due_at = excluded.due_at,
      changed_at = CASE WHEN q.revision = excluded.revision THEN q.changed_at ELSE excluded.changed_at END
    WHERE q.revision <= excluded.revision`;
}

/** Scores one skill that is due, under the lease of all scoring. False when none was. */
export async function scoreNextSkill(
  services: RuntimeServices,
  lease: Lease,
  stopping?: AbortSignal,
): Promise<boolean> {
  const next = await nextToScore(services.db, services.now());
  if (!next) return false;
  await lease.write((tx) => noteAttempt(tx, next, services.now()));
  const found = await findScorable(services, next.name);
  if (!("skill" in found)) return true;
  const assessment = await assessSkill(services, found, stopping);
  await lease.write((db) => storeScores({ db }, found, assessment));
  return true;
}
