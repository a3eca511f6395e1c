import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { requireCall } from "@/lib/calls/require-call";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { approvalViewOf } from "./approval-view";

export const getApproval = verb({
  access: "calls:read",
  input: z.object({ call_id: z.string() }),
  run: async (platform: Platform, _actor, { call_id }) => {
    const record = await requireCall(platform, call_id);
    const approval = await platform.db.approval.findUnique({ where: { callId: record.id } });
    if (!approval) throw new Refusal(404, "This call needed no approval.");
    return approvalViewOf(platform, approval, record);
  },
});
