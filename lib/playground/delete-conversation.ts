import { z } from "zod";
import { writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { conversationIdSchema, noSuchConversation } from "./conversation-store";

/** Its calls stay in the call log. */
export const deleteConversation = verb({
  access: "skills:run",
  scope: "own",
  input: z.object({ id: conversationIdSchema }),
  run: ({ db, now }: Platform, actor, { id }): Promise<{ id: string }> =>
    db.$transaction(async (tx) => {
      const { count } = await tx.playgroundConversation.deleteMany({ where: { id, owner: actor.id } });
      if (count === 0) throw noSuchConversation();
      await writeAudit(tx, actor, now(), [{ action: "conversation.deleted", subject: id }]);
      return { id };
    }),
});
