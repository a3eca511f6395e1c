import { sqltag as sql } from "@prisma/client/runtime/client";
import { nextRevision } from "@/lib/platform/change-feed";
import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { type CallBy, NEAR_PRIVATE_CALL, TOGETHER } from "./call-by";

const AROUND_CALL = sql`agent = c.agent AND at BETWEEN c.at - ${TOGETHER} AND c.at + ${TOGETHER}`;

/**
 * The words that led up to a private call are private too. With no user or conversation to tell one person's
 * searches by, those are the agent's latest, and any that offered the skill.
 */
export async function hideSearches({ db }: Platform, calls: CallBy[]): Promise<void> {
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT s.id FROM json_to_recordset(${JSON.stringify(calls)}::json)
      AS c(agent text, "userId" text, "conversationId" text, skill text, at timestamptz),
    LATERAL (
      SELECT id, is_private FROM searches
      WHERE ${AROUND_CALL} AND (user_id = c."userId" OR conversation_id = c."conversationId")
      UNION ALL
      SELECT id, is_private FROM (
        SELECT id, offered, is_private, at <= c.at AND 1 = row_number() OVER (PARTITION BY at <= c.at ORDER BY at DESC, id DESC) AS is_latest
        FROM searches WHERE ${AROUND_CALL} AND user_id IS NULL AND conversation_id IS NULL) AS unnamed
      WHERE is_latest OR c.skill = ANY (offered)) AS s
    WHERE NOT s.is_private`;
  if (found.length === 0) return;
  const ids = { in: found.map(({ id }) => id) };
  await db.$transaction(async (tx) => {
    const revision = await nextRevision(tx, "lessons");
    await tx.search.updateMany({ where: { id: ids }, data: { isPrivate: true } });
    await tx.lesson.updateMany({
      where: { searchId: ids },
      data: { state: "removed", sealedRequest: null, revision },
    });
  });
}

/** So are the words that follow one. Call it in the transaction that stores these searches. */
export async function hideFollowing(
  tx: Transaction,
  searches: (Omit<CallBy, "skill"> & { id: string })[],
): Promise<void> {
  const known = searches.flatMap(({ id, agent, userId, conversationId, at }) =>
    userId || conversationId ? { id, agent, userId, conversationId, at } : [],
  );
  if (known.length === 0) return;
  await tx.$executeRaw`
    UPDATE searches AS s SET is_private = true FROM json_to_recordset(${JSON.stringify(known)}::json)
      AS c(id uuid, agent text, "userId" text, "conversationId" text, at timestamptz)
    WHERE s.id = c.id AND ${NEAR_PRIVATE_CALL}`;
}
