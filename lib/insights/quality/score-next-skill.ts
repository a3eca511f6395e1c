import type { Platform } from "@/lib/platform/platform";
import type { RuntimeServices } from "@/lib/runtime/services";
import { assessSkill } from "./assess-skill";
import { findScorable } from "./find-scorable";
import { storeScores } from "./store-scores";

/** If its replica dies, or scoring it fails, a skill is taken up again after this. */
const LEASE_MS = 300_000;

/** New and changed skills go first, then the longest overdue. Of replicas that pick the same one, one gets it. */
async function claimNext({ db, now }: Platform): Promise<{ name: string; claimed: boolean } | undefined> {
  const at = now();
  const [next] = await db.$queryRaw<{ name: string; claimed: boolean }[]>`
    WITH next AS (
      SELECT s.id, s.name, s.revision FROM skills AS s LEFT JOIN quality_scores AS q ON q.skill_id = s.id
      WHERE s.state = 'active' AND s.stable_id IS NOT NULL AND s.redirect IS NULL
        AND (q.skill_id IS NULL OR q.revision < s.revision OR q.due_at <= ${at})
      ORDER BY q.revision = s.revision NULLS FIRST, q.due_at, s.key LIMIT 1 FOR KEY SHARE OF s
    ), claim AS (
      INSERT INTO quality_scores AS q (skill_id, revision, changed_at, due_at)
      SELECT id, revision, ${at}, ${new Date(at.getTime() + LEASE_MS)} FROM next
      ON CONFLICT (skill_id) DO UPDATE SET revision = excluded.revision, due_at = excluded.due_at,
        changed_at = CASE WHEN q.revision = excluded.revision THEN q.changed_at ELSE excluded.changed_at END
      WHERE q.revision < excluded.revision OR (q.revision = excluded.revision AND q.due_at <= ${at})
      RETURNING skill_id
    )
    SELECT name, EXISTS (SELECT FROM claim) AS claimed FROM next`;
  return next;
}

/** Scores one skill that is due. False when none was. */
export async function scoreNextSkill(services: RuntimeServices, stopping?: AbortSignal): Promise<boolean> {
  const next = await claimNext(services);
  if (!next?.claimed) return next !== undefined;
  const found = await findScorable(services, next.name);
  if ("skill" in found) await storeScores(services, found, await assessSkill(services, found, stopping));
  return true;
}
