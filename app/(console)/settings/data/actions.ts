"use server";

import { serverAction } from "@/app/_server/perform";
import { previewRetention } from "@/lib/retention/preview-retention";
import { setRetention } from "@/lib/retention/set-retention";

export const previewRetentionAction = serverAction(previewRetention);
export const setRetentionAction = serverAction(setRetention);
