import type { CallRecord } from "@/lib/calls/call";
import type { Platform } from "@/lib/platform/platform";
import { NEAR_PRIVATE_CALL } from "@/lib/routing/learning/call-by";

/** One message of a user's can lead to several calls, so the words that came with a plain one may hold a private one's values. */
export async function isNearPrivateCall({ db }: Platform, record: CallRecord): Promise<boolean> {
  const { agent, userId, conversationId, startedAt } = record;
  if (!userId && !conversationId) return false;
  const [found] = await db.$queryRaw<{ near: boolean }[]>`
    SELECT ${NEAR_PRIVATE_CALL} AS near
    FROM (SELECT ${agent}::text, ${userId}::text, ${conversationId}::text, ${startedAt}::timestamptz)
      AS c(agent, "userId", "conversationId", at)`;
  return found?.near ?? false;
}
