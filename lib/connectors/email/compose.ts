import { detectMimeType } from "nodemailer/lib/mime-funcs/mime-types.js";
import { z } from "zod";
import { readParams, type Sending, type StoredFile } from "@/lib/connectors/connector";
import { fileReferenceSchema } from "@/lib/connectors/file-reference";
import { Failure } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import { type Mailbox, mailboxesSchema } from "./addresses";

export const MAX_EMAIL_BYTES = 15_000_000;
export const MAX_ATTACHMENTS = 20;

const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+(; ?[\w-]+=[\w.+-]+)*$/;

/** A line break in a header's value would start another header. */
function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").trim();
}

const filenameSchema = z.string().trim().min(1).max(255);

const attachmentSchema = z.union(
  [
    fileReferenceSchema.extend({ filename: filenameSchema.optional() }),
    z.strictObject({
      filename: filenameSchema,
      content: z.string(),
      content_type: z.string().max(255).regex(MEDIA_TYPE, "Use a media type, such as text/csv.").optional(),
    }),
  ],
  "An attachment is { artifact } or { filename, content }, never a path or a URL.",
);

const paramsSchema = z
  .strictObject({
    to: mailboxesSchema.refine(({ length }) => length > 0, "Give at least one address."),
    cc: mailboxesSchema.nullish(),
    reply_to: mailboxesSchema.nullish(),
    subject: z.string().max(1_000).transform(oneLine),
    text: z.string().nullish(),
    html: z.string().nullish(),
    attachments: z.array(attachmentSchema).max(MAX_ATTACHMENTS).nullish(),
  })
  .refine(({ text, html }) => typeof (text ?? html) === "string", "Give text, html or both.");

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
  throw new Failure("limit", `An email holds at most ${MAX_EMAIL_BYTES / 1e6} MB, attachments included.`);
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
export function compose(from: Mailbox, params: JsonObject): (sending: Sending) => Promise<Email> {
  const { to, cc, reply_to, subject, text, html, attachments } = readParams(paramsSchema, params, "email");
  const written = [text, html, ...(attachments ?? []).map((each) => ("content" in each ? each.content : ""))];
  const writtenBytes = checkSize(written.reduce((sum, part) => sum + Buffer.byteLength(part ?? ""), 0));

  return async ({ readArtifact }) => {
    const files: StoredFile[] = [];
    let size = writtenBytes;
    for (const attachment of attachments ?? []) {
      if ("content" in attachment) {
        files.push(attached(attachment.filename, attachment.content_type, Buffer.from(attachment.content)));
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
