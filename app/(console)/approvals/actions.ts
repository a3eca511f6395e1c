"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { decideApproval } from "@/lib/runtime/approvals/decide-approval";
import { previewApproval } from "@/lib/runtime/approvals/preview-approval";

export async function decideApprovalAction(
  input: InputOf<typeof decideApproval>,
): ResultOf<typeof decideApproval> {
  return perform(decideApproval, input);
}

export async function previewApprovalAction(
  input: InputOf<typeof previewApproval>,
): ResultOf<typeof previewApproval> {
  return perform(previewApproval, input);
}
