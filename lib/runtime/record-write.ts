import type { CallResult } from "@/lib/calls/call";
import { keepTrying } from "@/lib/platform/keep-trying";
import { Refusal } from "@/lib/platform/refusal";
import type { OpenCall } from "./open-call";
import { type Outcome, recordCall } from "./record-call";

const RETRY_MS = 1_000;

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
    void keepTrying(services, RETRY_MS, () => recordCall(call, outcome));
    throw new Refusal(503, "call.outcome_not_recorded", { callId });
  }
}
