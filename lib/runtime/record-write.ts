import { setTimeout as sleep } from "node:timers/promises";
import type { CallResult } from "@/lib/calls/call";
import { Refusal } from "@/lib/platform/refusal";
import type { OpenCall } from "./open-call";
import { type Outcome, recordCall } from "./record-call";

const RETRY_MS = 1_000;
const MAX_RETRIES = 600;

async function keepTrying(call: OpenCall, outcome: Outcome): Promise<void> {
  for (let retries = 0; retries < MAX_RETRIES; retries++) {
    await sleep(RETRY_MS, undefined, { ref: false });
    const { isDatabaseAway, pool } = call.frame.services;
    if (pool.ending) return;
    if (!isDatabaseAway() && (await recordCall(call, outcome).catch(() => undefined))) return;
  }
}

/** Records how a write ended. It has run, so if that fails, its caller must not be told to try again. */
export async function recordWrite(call: OpenCall, outcome: Outcome): Promise<CallResult> {
  try {
    return await recordCall(call, outcome);
  } catch (error) {
    const { services, callId } = call.frame;
    services.log.error(
      { err: error, call_id: callId, status: outcome.status },
      "A write ran, and its outcome is not recorded yet",
    );
    void keepTrying(call, outcome);
    throw new Refusal(
      503,
      `This call ran, but its outcome could not be recorded yet. Do not repeat it: look up call ${callId} later.`,
    );
  }
}
