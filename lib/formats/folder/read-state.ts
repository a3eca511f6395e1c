import type { JsonObject } from "@/lib/platform/json";

export const WITHHELD_STATES = ["unpublished", "disabled", "archived"] as const;

/** Why no agent could call a skill when it was exported. */
export type WithheldState = (typeof WITHHELD_STATES)[number];

/** Says why the skill of this skill.json must not be published unasked, if that is so. */
export function whyWithheld({ state }: JsonObject): string | undefined {
  if (!WITHHELD_STATES.some((each) => each === state)) return undefined;
  return `Its skill.json says that it is ${state}. Remove "state" there, or publish it in the console.`;
}
