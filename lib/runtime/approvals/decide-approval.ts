import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { viewOf } from "@/lib/calls/get-call";
import { requireCall } from "@/lib/calls/require-call";
import { plainText } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { demandApprover } from "./approvers";
import { settleApproval } from "./settle-approval";

export const decisionSchema = z.object({
  decision: z.enum(["approve", "deny"]),
  note: plainText(500).optional().describe("For a denial, the reason that the model is given."),
});

export const decideApproval = verb({
  access: "approvals:decide",
  scope: { call: "call_id" },
  input: decisionSchema.extend({ call_id: z.string() }),
  run: async (services: RuntimeServices, actor, { call_id, ...decision }) => {
    const record = await requireCall(services, call_id);
    demandApprover(services, actor, record.skill);
    await settleApproval(services, record, actor, decision);
    return viewOf(services, await requireCall(services, call_id));
  },
});
