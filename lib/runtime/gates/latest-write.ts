import type { CallResult } from "@/lib/calls/call";
import type { Transaction } from "@/lib/platform/database/db";
import { lockLane } from "@/lib/platform/once";
import { conversationScope } from "@/lib/runtime/memory";
import type { OpenCall, Target } from "@/lib/runtime/open-call";

type Write = { lane: string; callId: string; batch?: string };

/** The conversation whose writes this call joins, if it does. */
export function laneOf(call: OpenCall, { definition }: Target): string | undefined {
  const { services, caller } = call.frame;
  const writes = call.frame.policy.needsApproval && services.catalogue.writes(definition);
  return writes ? conversationScope(caller) : undefined;
}

/**
 * Only a conversation's latest write can be repeated, or its latest batch as a whole: after any other write, the same
 * call may change something again. One that still waits will run after whatever runs now, so that keeps its claim.
 */
export async function endEarlierClaims(
  tx: Transaction,
  { lane, callId, batch }: Write,
  event: "asked" | "ran",
): Promise<void> {
  await lockLane(tx, lane);
  await tx.$executeRaw`
    DELETE FROM claims AS c WHERE lane = ${lane} AND call_id <> ${callId}::uuid
      AND NOT starts_with(key, ${`${lane}:${batch ?? ""}:`})
      AND NOT (${event === "ran"}::boolean
        AND EXISTS (SELECT FROM approvals AS a WHERE a.call_id = c.call_id AND decision IS NULL))`;
}

/** An approved write takes its place among the conversation's when it runs, not when it was asked for. */
export async function asLatestWrite(
  call: OpenCall,
  target: Target,
  run: () => Promise<CallResult>,
): Promise<CallResult> {
  const { services, callId } = call.frame;
  const lane = laneOf(call, target);
  if (!lane) return run();
  const endEarlier = (): Promise<void> =>
    services.db.$transaction((tx) => endEarlierClaims(tx, { lane, callId }, "ran"));
  await endEarlier();
  try {
    return await run();
  } finally {
    // The call has happened, so its answer must reach the caller whatever becomes of this.
    await endEarlier().catch((error: unknown) =>
      services.log.error({ err: error, call_id: callId }, "Cannot update the conversation"),
    );
  }
}
