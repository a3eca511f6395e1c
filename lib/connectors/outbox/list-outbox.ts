import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { rule } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { type OutboxRow, outboxSummarySchema, PRIVATE, summarizeMessage } from "./outbox-message";

export const outboxPageSchema = z.object({
  items: z.array(outboxSummarySchema),
  next_cursor: z.string().nullable(),
  total: z.int(),
});

export type OutboxPage = z.output<typeof outboxPageSchema>;

/** Raw, to leave the bodies in the database. Ids are version 7 UUIDs, so their order is that of time. */
const NEWEST_FIRST = `
  SELECT id, at, connection, skill, call_id AS "callId", split_part(sealed, '.', 1) AS envelope,
    EXISTS (SELECT FROM calls WHERE id = m.call_id AND is_private) AS "isPrivate"
  FROM outbox_messages AS m WHERE $1::uuid IS NULL OR id < $1 ORDER BY id DESC LIMIT $2`;

export const listOutbox = verb({
  access: "outbox:read",
  scope: "sifted",
  input: z.object({
    limit: z.coerce.number().int().min(1).max(200).default(50),
    cursor: z.guid(rule("input.bad_page_cursor")).optional(),
  }),
  run: async ({ db, pool, vault }: Platform, _actor, { limit, cursor }): Promise<OutboxPage> => {
    const { rows } = await pool.query<OutboxRow & { envelope: string; isPrivate: boolean }>(NEWEST_FIRST, [
      cursor,
      limit + 1,
    ]);
    const items = rows
      .slice(0, limit)
      .map((row) => ({ ...summarizeMessage(vault, row, row.envelope), ...(row.isPrivate && PRIVATE) }));
    const next = rows.length > limit ? items.at(-1)?.id : undefined;
    return { items, next_cursor: next ?? null, total: await db.outboxMessage.count() };
  },
});
