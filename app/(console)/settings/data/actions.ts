"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { previewRetention } from "@/lib/retention/preview-retention";
import { setRetention } from "@/lib/retention/set-retention";

export async function previewRetentionAction(
  input: InputOf<typeof previewRetention>,
): ResultOf<typeof previewRetention> {
  return perform(previewRetention, input);
}

export async function setRetentionAction(input: InputOf<typeof setRetention>): ResultOf<typeof setRetention> {
  return perform(setRetention, input);
}
