import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { type OutboxMessage, openMessage } from "./outbox-message";

export const readMessage = verb({
  access: "outbox:read",
  scope: { message: "id" },
  input: z.object({ id: z.string() }),
  run: async (platform: Platform, actor, { id }): Promise<OutboxMessage> => {
    const { files: _files, ...message } = await openMessage(platform, actor, id);
    return message;
  },
});
