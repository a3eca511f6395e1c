import { raw } from "@prisma/client/runtime/client";

export type CallBy = {
  agent: string;
  userId: string | null;
  conversationId: string | null;
  skill: string;
  at: Date;
};

/** How far apart a caller's words and calls may be, and still count as parts of one request. */
export const TOGETHER = raw("interval '10 minutes'");

/** A condition on `searches`: the caller of the CallBy row `c` made it, and not long before that call. */
export const SAME_CALLER_LATELY = raw(`
  agent = c.agent AND at > c.at - ${TOGETHER.sql}
  AND user_id IS NOT DISTINCT FROM c."userId" AND conversation_id IS NOT DISTINCT FROM c."conversationId"`);

function privateCallWith(same: string): string {
  return `EXISTS (
    SELECT FROM calls AS p WHERE p.is_private AND p.version <> 'built-in' AND p.agent = c.agent AND ${same}
      AND p.started_at BETWEEN c.at - ${TOGETHER.sql} AND c.at + ${TOGETHER.sql})`;
}

/** Whether the user or conversation of the CallBy row `c` made a private call around that time. */
export const NEAR_PRIVATE_CALL = raw(
  `(${privateCallWith('p.user_id = c."userId"')} OR ${privateCallWith('p.conversation_id = c."conversationId"')})`,
);
