import { type CallDetail, type CallRecord, type CallResult, detailOf, loggedAnswer } from "@/lib/calls/call";
import { findingsOf } from "@/lib/calls/rollups/findings";
import type { Failure } from "@/lib/platform/failure";
import { toolMessage } from "./output/tool-message";
import type { RuntimeServices } from "./services";
import { tracedError } from "./spans";

/** Ends a recorded call that will never run, or never finish. Its message goes to the model as it is. */
export async function abandonCall(
  services: RuntimeServices,
  record: CallRecord,
  failure: Failure,
): Promise<CallResult> {
  const ended = {
    ...record,
    status: "failed",
    errorKind: failure.kind,
    endedAt: services.now(),
    dueAt: null,
  };
  const earlier = detailOf(record);
  const detail: CallDetail = {
    ...earlier,
    masked: undefined,
    error: { kind: failure.kind, message: failure.message },
    trace: { ...earlier.trace, error: tracedError(failure) },
  };
  const answer = loggedAnswer(ended, detail);
  detail.message = toolMessage(answer, false);
  await services.callLog.record({ ...ended, detail: JSON.stringify(detail), findings: findingsOf(detail) });
  services.telemetry.callEnded(ended, undefined);
  return { answer, message: detail.message };
}
