import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { allowReveal } from "@/lib/access/allow-reveal";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { MASK } from "@/lib/platform/scrub";
import type { Vault } from "@/lib/platform/vault";

const envelopeSchema = z.object({
  from: z.string(),
  to: z.array(z.string()),
  cc: z.array(z.string()),
  reply_to: z.array(z.string()),
  subject: z.string(),
  attachments: z.array(z.object({ filename: z.string(), content_type: z.string(), size: z.int() })),
});

export const outboxSummarySchema = envelopeSchema.extend({
  id: z.string(),
  at: z.iso.datetime(),
  connection: z.string(),
  skill: z.string().describe("Empty for an alert."),
  call_id: z.string().nullable(),
  private: z.literal(true).optional().describe("A private call sent it, so the list masks it."),
});

export const outboxMessageSchema = outboxSummarySchema.extend({
  text: z.string().nullable(),
  html: z.string().nullable(),
});

export type Envelope = z.output<typeof envelopeSchema>;
export type OutboxSummary = z.output<typeof outboxSummarySchema>;
export type OutboxMessage = z.output<typeof outboxMessageSchema>;

/** `files` are the attachments' bytes, in base64. */
export type Content = { text: string | null; html: string | null; files: string[] };

export type OutboxRow = { id: string; at: Date; connection: string; skill: string; callId: string | null };

const UNREADABLE: Envelope = {
  from: "",
  to: [],
  cc: [],
  reply_to: [],
  subject: "Unreadable: kept under another SKILLYARD_SECRET",
  attachments: [],
};

export const PRIVATE: Envelope & { private: true } = {
  private: true,
  ...UNREADABLE,
  to: [MASK],
  subject: "Private: opening it is audited",
};

/** Two sealed parts with a dot between them, so that a list reads no bodies or attachments. */
export function sealMessage(vault: Vault, envelope: Envelope, content: Content): string {
  return `${vault.seal(envelope)}.${vault.seal(content)}`;
}

export function summarizeMessage(vault: Vault, row: OutboxRow, sealedEnvelope: string): OutboxSummary {
  const { id, at, connection, skill, callId } = row;
  const envelope = vault.open<Envelope>(sealedEnvelope) ?? UNREADABLE;
  return { id, at: at.toISOString(), connection, skill, call_id: callId, ...envelope };
}

/** Opening a private call's message reveals its values. */
export async function openMessage(
  platform: Platform,
  actor: Actor,
  id: string,
): Promise<OutboxSummary & Content> {
  const { db, vault } = platform;
  const row = z.guid().safeParse(id).success ? await db.outboxMessage.findUnique({ where: { id } }) : null;
  if (!row) throw new Refusal(404, "outbox.not_found");
  if (row.callId && (await db.call.count({ where: { id: row.callId, isPrivate: true } })) > 0)
    await allowReveal(platform, actor, { call_id: row.callId, skill: row.skill, part: "email" });
  const [envelope = "", content = ""] = row.sealed.split(".");
  return {
    ...summarizeMessage(vault, row, envelope),
    ...(vault.open<Content>(content) ?? { text: null, html: null, files: [] }),
  };
}
