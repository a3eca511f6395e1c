import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { detailOf } from "@/lib/calls/call";
import { requireCall } from "@/lib/calls/require-call";
import { Failure } from "@/lib/platform/failure";
import { Refusal } from "@/lib/platform/refusal";
import { maskDetail, serialiseDetail } from "@/lib/runtime/output/logged-detail";
import { type Rehearsal, rehearse } from "@/lib/runtime/rehearse";
import type { RuntimeServices } from "@/lib/runtime/services";
import { stillWaiting } from "./approval-view";
import { reopenCall } from "./reopen-call";

/** What a waiting call would do if it were approved now. Its reads are made, and its writes are not. */
export const previewApproval = verb({
  access: "approvals:decide",
  input: z.object({ call_id: z.string() }),
  run: async (services: RuntimeServices, _actor, { call_id }): Promise<Rehearsal> => {
    const record = await requireCall(services, call_id);
    const approval = await services.db.approval.findFirst({
      where: { callId: record.id, ...stillWaiting(services.now()) },
    });
    if (!approval) throw new Refusal(409, "This call is not waiting for a decision.");
    const reopened = await reopenCall(services, record, approval.sealed, true);
    if (reopened instanceof Failure) {
      const error = { kind: reopened.kind, message: reopened.message };
      return { status: "failed", error, writes: [], trace: { repairs: [], steps: [], error } };
    }
    const { call, target, input } = reopened;
    const { status, ...rehearsal } = await rehearse(call, target, input);
    // An approver sees no more than the log would show.
    const masked = maskDetail(call, { ...rehearsal, input, message: "" });
    const { output, error, writes, trace } = detailOf({
      detail: serialiseDetail(masked, call.frame.spanCount),
    });
    return { status, output, error, writes, trace };
  },
});
