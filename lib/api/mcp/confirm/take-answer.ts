import type { Exchange } from "@/lib/api/mcp/exchange";
import type { CallResult } from "@/lib/calls/call";
import { awaitCall, MAX_WAIT_SECONDS, requireCall } from "@/lib/calls/require-call";
import { storedResult } from "@/lib/calls/stored-result";
import { isRefusal } from "@/lib/platform/refusal";
import { settleApproval } from "@/lib/runtime/approvals/settle-approval";
import type { Watch } from "@/lib/runtime/open-call";

export type Action = "accept" | "decline" | "cancel";

/** Decides the call, unless the user dismissed the question or it is decided already, and gives it as it stands. */
export async function takeAnswer(
  { services, caller }: Exchange,
  callId: string,
  action: Action,
  watch: Watch,
): Promise<CallResult> {
  const record = await requireCall(services, callId, caller);
  const isDecided = async (): Promise<boolean> =>
    (await services.db.approval.count({ where: { callId, decision: { not: null } } })) > 0;
  if (action !== "cancel") {
    try {
      const decision = action === "accept" ? "approve" : "deny";
      return await settleApproval(services, record, caller.agent, { decision }, watch);
    } catch (error) {
      // A 409 with no decision means that it has expired, which its record may not say yet.
      if (!isRefusal(error) || error.status !== 409 || !(await isDecided())) throw error;
    }
  }
  const waitSeconds = (await isDecided()) ? MAX_WAIT_SECONDS : 0;
  return storedResult(services, await awaitCall(services, callId, waitSeconds, caller));
}
