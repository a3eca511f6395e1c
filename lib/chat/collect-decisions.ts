import type { Caller } from "@/lib/access/caller";
import { MAX_WAIT_SECONDS, requireCall } from "@/lib/calls/require-call";
import { awaitRecord, storedResult } from "@/lib/calls/stored-result";
import type { Platform } from "@/lib/platform/platform";
import type { LoopEvent, LoopState } from "./events";
import { textOf } from "./history";

/** Puts the result of each decided call where the model was told that it waits. The others go on waiting. */
export async function collectDecisions(
  platform: Platform,
  caller: Caller,
  state: Pick<LoopState, "messages" | "waiting">,
): Promise<LoopEvent[]> {
  const ended: LoopEvent[] = [];
  for (const waiting of state.waiting) {
    const { call_id, tool_call_id } = waiting;
    const record = await requireCall(platform, call_id, caller);
    if (record.status === "awaiting_approval") continue;
    const latest = record.endedAt ? record : await awaitRecord(platform, call_id, MAX_WAIT_SECONDS * 1000);
    if (!latest?.endedAt) continue;
    const { answer, message } = storedResult(platform, latest);
    // Some servers use the same tool call ids in every turn.
    state.messages = state.messages.map((told) =>
      told.tool_call_id === tool_call_id && textOf(told).includes(call_id)
        ? { ...told, content: message }
        : told,
    );
    state.waiting = state.waiting.filter((other) => other !== waiting);
    ended.push({ type: "call_ended", tool_call_id, call: answer, message });
  }
  return ended;
}
