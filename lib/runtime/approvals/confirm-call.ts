import type { Caller } from "@/lib/access/caller";
import type { CallAnswer } from "@/lib/calls/call";
import { requireCall } from "@/lib/calls/require-call";
import type { RuntimeServices } from "@/lib/runtime/services";
import { type Decision, settleApproval } from "./settle-approval";

export async function confirmCall(
  services: RuntimeServices,
  caller: Caller,
  id: string,
  decision: Decision,
): Promise<CallAnswer & { message: string }> {
  const record = await requireCall(services, id, caller);
  const { answer, message } = await settleApproval(services, record, caller.agent, decision);
  return { ...answer, message };
}
