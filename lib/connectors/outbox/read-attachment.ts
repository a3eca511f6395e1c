import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { openMessage } from "./outbox-message";

export const attachmentSchema = z.object({
  filename: z.string(),
  content_type: z.string(),
  base64: z.string(),
});

export type OutboxAttachment = z.output<typeof attachmentSchema>;

export const readAttachment = verb({
  access: "outbox:read",
  scope: { message: "id" },
  input: z.object({ id: z.string(), index: z.coerce.number().int().min(0) }),
  run: async (platform: Platform, actor, { id, index }): Promise<OutboxAttachment> => {
    const { attachments, files } = await openMessage(platform, actor, id);
    const found = attachments[index];
    if (!found) throw new Refusal(404, "outbox.no_attachment");
    return { filename: found.filename, content_type: found.content_type, base64: files[index] ?? "" };
  },
});
