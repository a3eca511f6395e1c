import { setTimeout as sleep } from "node:timers/promises";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { type CallDetail, type CallRecord, type CallResult, isOver } from "./call";
import { loggedAnswer } from "./logged-answer";
import { wholeDetail } from "./privacy/open-detail";

const POLL_MS = 100;

export function requireWhole({ vault }: Platform, record: CallRecord): CallDetail {
  const detail = wholeDetail(vault, record);
  if (detail) return detail;
  throw new Refusal(404, "call.unreadable", { id: record.id, status: record.status });
}

/** The result as its own caller may see it: whole. */
export function storedResult(platform: Platform, record: CallRecord): CallResult {
  const detail = requireWhole(platform, record);
  return { answer: loggedAnswer(record, detail), message: detail.message };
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
