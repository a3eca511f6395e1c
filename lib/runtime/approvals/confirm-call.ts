import type { Caller } from "@/lib/access/caller";
import type { CallAnswer } from "@/lib/calls/call";
import { requireCall } from "@/lib/calls/require-call";
import { withLoginLinks } from "@/lib/runtime/output/with-login-links";
import type { RuntimeServices } from "@/lib/runtime/services";
import { type Decision, settleApproval } from "./settle-approval";

export async function confirmCall(
  services: RuntimeServices,
  caller: Caller,
  id: string,
  decision: Decision,
): Promise<CallAnswer & { message: string }> {
  const record = await requireCall(services, id, caller);
  const settled = await settleApproval(services, record, caller.agent, decision);
  const { answer, message } = await withLoginLinks(services, caller, settled);
  return { ...answer, message };
}
