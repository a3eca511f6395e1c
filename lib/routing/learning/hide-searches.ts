import { nextRevision } from "@/lib/platform/change-feed";
import type { Platform } from "@/lib/platform/platform";
import { type CallBy, SAME_CALLER_LATELY } from "./call-by";

/**
 * The words that led up to a private call are private too. With no user or conversation to tell one person's
 * searches by, those are the agent's latest, and any that offered the skill.
 */
export async function hideSearches({ db }: Platform, calls: CallBy[]): Promise<void> {
  const found = await db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT s.id FROM json_to_recordset(${JSON.stringify(calls)}::json)
      AS c(agent text, "userId" text, "conversationId" text, skill text, at timestamptz),
    LATERAL (
      SELECT id, offered, is_private, at <= c.at AND 1 = row_number() OVER (PARTITION BY at <= c.at ORDER BY at DESC, id DESC) AS is_latest
      FROM searches WHERE ${SAME_CALLER_LATELY}) AS s
    WHERE NOT s.is_private
      AND (coalesce(c."userId", c."conversationId") IS NOT NULL OR s.is_latest OR c.skill = ANY (s.offered))`;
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
