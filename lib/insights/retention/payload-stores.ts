import { type Sql, sqltag as sql } from "@prisma/client/runtime/client";
import { ARTIFACT_DAYS } from "@/lib/calls/artifacts/artifacts";
import { lowestIdAt } from "@/lib/calls/call-id";
import { DAY_MS } from "@/lib/platform/time-range";

export const PAYLOAD_KINDS = [
  "calls",
  "approvals",
  "artifacts",
  "recorded_calls",
  "rollout_samples",
  "rollout_requests",
  "searches",
  "outbox_messages",
  "conversations",
] as const;

export type PayloadKind = (typeof PAYLOAD_KINDS)[number];

export type PayloadStore = {
  table: string;
  /** The column along which batches advance, so that none reads again what an earlier one deleted. */
  order: string;
  /** The column to empty, where the rest of the row stays. */
  erases?: string;
  expired: (cutoff: Date, now: Date) => Sql;
};

const idAt = (cutoff: Date): Sql => sql`${lowestIdAt(cutoff)}::uuid`;

/** Every place that holds a payload or a user's words, and which of its rows have had their time. */
export const PAYLOAD_STORES: Record<PayloadKind, PayloadStore> = {
  // Counted from its end, so that a call which waited for weeks can still be collected.
  calls: {
    table: "calls",
    order: "id",
    expired: (cutoff) => sql`id < ${idAt(cutoff)} AND ended_at < ${cutoff}`,
  },
  approvals: {
    table: "approvals",
    order: "call_id",
    expired: (cutoff) => sql`call_id < ${idAt(cutoff)} AND NOT EXISTS (
      SELECT FROM calls WHERE id = call_id AND (ended_at IS NULL OR ended_at >= ${cutoff}))`,
  },
  // A call that waits will need the files that it was given.
  artifacts: {
    table: "artifacts",
    order: "expires_at",
    expired: (
      cutoff,
    ) => sql`expires_at < ${new Date(cutoff.getTime() + ARTIFACT_DAYS * DAY_MS)} AND id::text NOT IN (
      SELECT (regexp_matches(lower(detail), '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}', 'g'))[1]
      FROM calls WHERE due_at IS NOT NULL)`,
  },
  recorded_calls: {
    table: "call_samples",
    order: "call_id",
    expired: (cutoff) => sql`call_id < ${idAt(cutoff)}`,
  },
  rollout_samples: {
    table: "rollout_pairs",
    order: "call_id",
    erases: "detail",
    expired: (cutoff) => sql`detail IS NOT NULL AND call_id < ${idAt(cutoff)}`,
  },
  rollout_requests: {
    table: "rollouts",
    order: "ended_at",
    erases: "routing",
    expired: (cutoff) => sql`routing IS NOT NULL AND ended_at < ${cutoff}`,
  },
  searches: { table: "searches", order: "at", expired: (cutoff) => sql`at < ${cutoff}` },
  outbox_messages: { table: "outbox_messages", order: "id", expired: (cutoff) => sql`at < ${cutoff}` },
  conversations: {
    table: "playground_conversations",
    order: "id",
    expired: (cutoff, now) => sql`updated_at < ${cutoff} AND (busy_until IS NULL OR busy_until < ${now})`,
  },
};
