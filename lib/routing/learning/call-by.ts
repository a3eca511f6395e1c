import { raw } from "@prisma/client/runtime/client";

export type CallBy = {
  agent: string;
  userId: string | null;
  conversationId: string | null;
  skill: string;
  at: Date;
};

/** How far apart a caller's words and calls may be, and still count as parts of one request. */
export const BELONG_TOGETHER_MS = 10 * 60_000;

/** A condition on `searches`: the caller of the CallBy row `c` made it, and not long before that call. */
export const SAME_CALLER_LATELY = raw(`
  agent = c.agent AND at > c.at - interval '${BELONG_TOGETHER_MS} milliseconds'
  AND user_id IS NOT DISTINCT FROM c."userId" AND conversation_id IS NOT DISTINCT FROM c."conversationId"`);
