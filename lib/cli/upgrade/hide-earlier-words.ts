import { keyedHash } from "@/lib/platform/keyed-hash";
import { type RoutingEvidence, withoutWords } from "@/lib/releases/routing-evidence";
import { NEAR_PRIVATE_CALL, TOGETHER } from "@/lib/routing/learning/call-by";
import type { UpgradeServices } from "./private-reach";

/** The rules of `hideSearches` and `hideFollowing`, in one pass over each table. The lane '' stands for any skill. */
async function hideSearches({ db }: UpgradeServices, skills: string[]): Promise<void> {
  await db.$executeRaw`
    UPDATE searches SET is_private = true WHERE id IN (
      SELECT id FROM (
        SELECT id, at, agent, offered, user_id AS "userId", conversation_id AS "conversationId"
        FROM searches WHERE NOT is_private) AS c
      WHERE offered[1] = ANY (${skills}::text[]) OR ${NEAR_PRIVATE_CALL})`;
  await db.$executeRaw`
    WITH events AS (
      SELECT id, agent, at, lane FROM searches, unnest(offered || ''::text) AS lane
      WHERE user_id IS NULL AND conversation_id IS NULL AND (lane = '' OR lane = ANY (${skills}::text[]))
      UNION ALL
      SELECT NULL, agent, started_at, lane FROM calls, unnest(ARRAY[skill, '']) AS lane
      WHERE is_private AND version <> 'built-in' AND started_at >= (SELECT min(at) FROM searches)
    ), followed AS (
      SELECT id, at, lane, lag(id) OVER later IS NULL AS is_latest,
        min(at) FILTER (WHERE id IS NULL) OVER later AS called_at
      FROM events WINDOW later AS (PARTITION BY agent, lane ORDER BY at DESC, id DESC NULLS FIRST))
    UPDATE searches SET is_private = true
    WHERE id IN (SELECT id FROM followed WHERE called_at < at + ${TOGETHER} AND (is_latest OR lane <> ''))`;
  await db.$executeRaw`
    UPDATE lessons SET state = 'removed', sealed_request = NULL
    WHERE skill = ANY (${skills}::text[]) OR search_id IN (SELECT id FROM searches WHERE is_private)`;
}

async function hideInRollouts({ db, vault, fingerprintKey }: UpgradeServices): Promise<void> {
  const hidden = await db.$queryRaw<{ key: string }[]>`
    SELECT query_key AS key FROM searches GROUP BY 1 HAVING bool_and(is_private)`;
  const keys = new Set(hidden.map(({ key }) => key));
  for (const where of await db.rolloutRouting.findMany({ select: { rolloutId: true } })) {
    const row = await db.rolloutRouting.findUnique({ where });
    const evidence = row && vault.open<RoutingEvidence>(row.sealed);
    if (!row || !evidence) continue;
    const sealed = vault.seal(withoutWords(evidence, (query) => keys.has(keyedHash(fingerprintKey, query))));
    await db.rolloutRouting.updateMany({ where: row, data: { sealed } });
  }
}

/** Format 1 masked only the words that spelt a marked value. Call it once its private calls say that they are. */
export async function hideEarlierWords(services: UpgradeServices): Promise<void> {
  const { catalogue, db } = services;
  const skills = catalogue
    .all()
    .flatMap(({ name, stable }) => (stable && catalogue.bindingOf(stable.definition).isPrivate ? name : []));
  // The planner has yet to learn that some calls are private.
  await db.$executeRaw`ANALYZE calls (is_private, version, agent, user_id, conversation_id, started_at)`;
  await hideSearches(services, skills);
  await hideInRollouts(services);
}
