"use server";

import { type InputOf, perform, type ResultOf } from "@/app/_server/perform";
import { previewRetention } from "@/lib/insights/retention/preview-retention";
import { setRetention } from "@/lib/insights/retention/set-retention";

export async function previewRetentionAction(
  input: InputOf<typeof previewRetention>,
): ResultOf<typeof previewRetention> {
  return perform(previewRetention, input);
}

export async function setRetentionAction(input: InputOf<typeof setRetention>): ResultOf<typeof setRetention> {
  return perform(setRetention, input);
}
