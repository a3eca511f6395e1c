import { detectMimeType } from "nodemailer/lib/mime-funcs/mime-types.js";
import type { SendContext, StoredFile } from "@/lib/connectors/connector";
import { encodeDocument } from "@/lib/formats/text/encode-document";
import { Failure } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import { rule } from "@/lib/platform/message";
import { emailAction, MEDIA_TYPE, oneLine } from "@/lib/skills/actions/email";
import type { Mailbox } from "@/lib/skills/steps/mailboxes";
import { readParams } from "@/lib/skills/steps/read-params";

export const MAX_EMAIL_BYTES = 15_000_000;

const paramsSchema = emailAction.schema.refine(
  ({ text, html }) => typeof (text ?? html) === "string",
  rule("email.no_body"),
);

export type Email = {
  from: Mailbox;
  to: Mailbox[];
  cc: Mailbox[];
  replyTo: Mailbox[];
  subject: string;
  text: string | undefined;
  html: string | undefined;
  attachments: StoredFile[];
  messageId?: string;
  headers?: Record<string, string>;
};

function checkSize(bytes: number): number {
  if (bytes <= MAX_EMAIL_BYTES) return bytes;
  throw new Failure("limit", "email.too_large", { max: MAX_EMAIL_BYTES / 1e6 });
}

function attached(name: string, mediaType: string | undefined, bytes: Buffer): StoredFile {
  const isTelling = mediaType && MEDIA_TYPE.test(mediaType) && mediaType !== "application/octet-stream";
  return {
    name: oneLine(name).replace(/[/\\]/g, "_"),
    mediaType: isTelling ? mediaType : detectMimeType(name),
    bytes,
  };
}

/** Checks all that it can at once, for a dry run. The result fetches the artifacts and gives the email. */
export function compose(from: Mailbox, params: JsonObject): (context: SendContext) => Promise<Email> {
  const { to, cc, reply_to, subject, text, html, attachments } = readParams(paramsSchema, params, "email");
  const written = [text, html, ...(attachments ?? []).map((each) => ("content" in each ? each.content : ""))];
  const writtenBytes = checkSize(written.reduce((sum, part) => sum + Buffer.byteLength(part ?? ""), 0));

  return async ({ readArtifact }) => {
    const files: StoredFile[] = [];
    let size = writtenBytes;
    for (const attachment of attachments ?? []) {
      if ("content" in attachment) {
        const { filename, content_type = detectMimeType(filename), content } = attachment;
        files.push(attached(filename, content_type, encodeDocument(content, content_type)));
        continue;
      }
      const { name, mediaType, bytes } = await readArtifact(attachment.artifact);
      size = checkSize(size + bytes.length);
      files.push(attached(attachment.filename ?? name, attachment.media_type ?? mediaType, bytes));
    }
    const bodies = { text: text ?? undefined, html: html ?? undefined };
    return { from, to, cc: cc ?? [], replyTo: reply_to ?? [], subject, ...bodies, attachments: files };
  };
}
