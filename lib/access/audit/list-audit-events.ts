import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Prisma } from "@/lib/platform/database/db";
import { containing, literally } from "@/lib/platform/database/like";
import { rule } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { plainText } from "@/lib/platform/text";
import { PERIOD_MS, periodSchema, timeRangeSchema } from "@/lib/platform/time-range";
import { hideOthers } from "./hide-others";

export const auditEventSchema = z.object({
  id: z.uuid(),
  at: z.iso.datetime(),
  actor: z.object({ kind: z.string(), name: z.string() }),
  action: z.string(),
  subject: z.string(),
  before: z.unknown(),
  after: z.unknown(),
});

export type AuditEvent = z.infer<typeof auditEventSchema>;

const filtersSchema = timeRangeSchema.safeExtend({
  kind: plainText(64).optional().describe("The kind of subject, such as `skill` or `user`."),
  subject: plainText(254).optional(),
  actor: plainText(254).optional(),
  q: plainText(200).optional().describe("Words to find in the action, the subject or the actor."),
  period: periodSchema.optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.uuid(rule("input.bad_cursor")).optional(),
});

function conditionsOf(filters: z.output<typeof filtersSchema>, now: Date): Prisma.AuditEventWhereInput[] {
  const { kind, subject, actor, q = "", period, from, to, cursor } = filters;
  const words = q.split(/\s+/).filter(Boolean);
  return [
    {
      subject: subject || undefined,
      actorName: actor || undefined,
      at: { gte: from, lt: to },
      id: { lt: cursor },
    },
    kind ? { action: { startsWith: `${literally(kind)}.` } } : {},
    period ? { at: { gte: new Date(now.getTime() - PERIOD_MS[period]) } } : {},
    ...words.map((word) => {
      const match = containing(word);
      return { OR: [{ action: match }, { subject: match }, { actorName: match }] };
    }),
  ];
}

export const listAuditEvents = verb({
  access: "audit:read",
  scope: "sifted",
  input: filtersSchema,
  run: async (
    { db, now }: Platform,
    actor,
    filters,
  ): Promise<{ items: AuditEvent[]; next_cursor: string | null }> => {
    const rows = await db.auditEvent.findMany({
      where: { AND: conditionsOf(filters, now()) },
      orderBy: { id: "desc" },
      take: filters.limit + 1,
    });
    const items = rows.slice(0, filters.limit).map((row) => ({
      id: row.id,
      at: row.at.toISOString(),
      actor: { kind: row.actorKind, name: row.actorName },
      action: row.action,
      subject: row.subject,
      before: JSON.parse(row.before ?? "null"),
      after: JSON.parse(row.after ?? "null"),
    }));
    return {
      items: await hideOthers(db, actor, items),
      next_cursor: rows.length > items.length ? (items.at(-1)?.id ?? null) : null,
    };
  },
});
