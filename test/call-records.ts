import type { CallRecord } from "@/lib/calls/call";
import { newCallId } from "@/lib/calls/call-id";

/** A live call that started at a chosen time, to pass to `writeCalls`. It failed if it has an `errorKind`. */
export function recordAt(time: string | number, fields: Partial<CallRecord> = {}): CallRecord {
  const startedAt = new Date(time);
  return {
    id: newCallId(startedAt),
    startedAt,
    skill: "lookup",
    version: "1.0.0",
    agent: "support",
    callerId: "support",
    userId: null,
    conversationId: null,
    origin: "live",
    status: fields.errorKind ? "failed" : "succeeded",
    errorKind: null,
    durationMs: 5,
    detail: JSON.stringify({ input: {}, trace: { repairs: [], steps: [] }, message: "null" }),
    sealed: null,
    isPrivate: false,
    endedAt: startedAt,
    dueAt: null,
    ...fields,
  };
}
