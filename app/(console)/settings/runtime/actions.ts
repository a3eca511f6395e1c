"use server";

import { serverAction } from "@/app/_server/perform";
import { setZombieDays } from "@/lib/insights/zombies/set-zombie-days";
import { previewCeiling } from "@/lib/runtime/settings/preview-ceiling";
import { updateRuntimeSettings } from "@/lib/runtime/settings/update-runtime-settings";

export const previewCeilingAction = serverAction(previewCeiling);
export const updateRuntimeSettingsAction = serverAction(updateRuntimeSettings);
export const setZombieDaysAction = serverAction(setZombieDays);
