import { setTimeout as sleep } from "node:timers/promises";
import type { Json } from "@/lib/platform/json";
import type { Platform } from "@/lib/platform/platform";
import { DAY_MS } from "@/lib/platform/time-range";
import { type CallRecord, type CallResult, detailOf, isOver, loggedAnswer } from "./call";
import { keepSealed, readSealed } from "./sealed-values";

const UNMASKED_FOR_MS = DAY_MS;
const POLL_MS = 100;

export function keepUnmasked(platform: Platform, result: CallResult): Promise<void> {
  return keepSealed(platform, { scope: "answer", key: result.answer.call_id }, result, UNMASKED_FOR_MS);
}

/** A call's sensitive values, for the playground to mask in the rest of its conversation. */
export function keepMarks(platform: Platform, callId: string, values: Json[]): Promise<void> {
  return keepSealed(platform, { scope: "marks", key: callId }, values, UNMASKED_FOR_MS);
}

export async function readMarks(platform: Platform, callId: string): Promise<Json[]> {
  return (await readSealed<Json[]>(platform, { scope: "marks", key: callId })) ?? [];
}

/** The result as its own caller may see it: unmasked, while that form is kept. */
export async function storedResult(platform: Platform, record: CallRecord): Promise<CallResult> {
  const detail = detailOf(record);
  const unmasked =
    detail.masked && (await readSealed<CallResult>(platform, { scope: "answer", key: record.id }));
  return unmasked || { answer: loggedAnswer(record, detail), message: detail.message };
}

/** Polls, since the call may be running on another replica. Returns its record as it stands when the time is up. */
export async function awaitRecord(
  { db }: Platform,
  id: string,
  waitMs: number,
  isSettled: (record: CallRecord | null) => boolean = (record) => !record || isOver(record.status),
): Promise<CallRecord | null> {
  const until = performance.now() + waitMs;
  for (;;) {
    const record = await db.call.findUnique({ where: { id } });
    if (isSettled(record) || performance.now() >= until) return record;
    await sleep(POLL_MS);
  }
}
