import type { CallRecord } from "@/lib/calls/call";
import { lowestIdAt } from "@/lib/calls/call-id";
import type { Platform } from "@/lib/platform/platform";
import { BELONG_TOGETHER_MS } from "@/lib/routing/learning/call-by";

/** One message of a user's can lead to several calls, so the words that came with a plain one may hold a private one's values. */
export async function isNearPrivateCall({ db }: Platform, record: CallRecord): Promise<boolean> {
  const { agent, userId, conversationId, startedAt } = record;
  if (!userId && !conversationId) return false;
  const idAt = (shiftMs: number): string => lowestIdAt(new Date(startedAt.getTime() + shiftMs));
  const id = { gte: idAt(-BELONG_TOGETHER_MS), lt: idAt(BELONG_TOGETHER_MS) };
  const where = { agent, userId, conversationId, id, isPrivate: true, version: { not: "built-in" } };
  return (await db.call.findFirst({ where, select: { id: true } })) !== null;
}
