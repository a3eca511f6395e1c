import { v7 as uuid } from "uuid";
import type { Email } from "@/lib/connectors/email/compose";
import type { Platform } from "@/lib/platform/platform";
import { showMailbox } from "@/lib/skills/steps/mailboxes";
import { sealMessage } from "./outbox-message";

export function keepInOutbox(
  { db, vault, now }: Platform,
  { from, to, cc, replyTo, subject, text, html, attachments }: Email,
  origin: { connection: string; skill: string; callId: string | null },
): Promise<{ id: string }> {
  const envelope = {
    from: showMailbox(from),
    to: to.map(showMailbox),
    cc: cc.map(showMailbox),
    reply_to: replyTo.map(showMailbox),
    subject,
    attachments: attachments.map(({ name, mediaType, bytes }) => ({
      filename: name,
      content_type: mediaType,
      size: bytes.length,
    })),
  };
  const files = attachments.map(({ bytes }) => bytes.toString("base64"));
  const sealed = sealMessage(vault, envelope, { text: text ?? null, html: html ?? null, files });
  return db.outboxMessage.create({
    data: { id: uuid(), at: now(), ...origin, sealed },
    select: { id: true },
  });
}
