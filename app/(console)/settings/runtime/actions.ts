"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { setZombieDays } from "@/lib/insights/zombies/set-zombie-days";
import { previewCeiling } from "@/lib/runtime/settings/preview-ceiling";
import { updateRuntimeSettings } from "@/lib/runtime/settings/update-runtime-settings";

export async function previewCeilingAction(
  input: InputOf<typeof previewCeiling>,
): ResultOf<typeof previewCeiling> {
  return perform(previewCeiling, input);
}

export async function updateRuntimeSettingsAction(
  input: InputOf<typeof updateRuntimeSettings>,
): ResultOf<typeof updateRuntimeSettings> {
  return perform(updateRuntimeSettings, input);
}

export async function setZombieDaysAction(
  input: InputOf<typeof setZombieDays>,
): ResultOf<typeof setZombieDays> {
  return perform(setZombieDays, input);
}
