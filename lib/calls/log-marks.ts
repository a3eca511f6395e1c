import type { Json } from "@/lib/platform/json";

/** Whether the log cut a long value short somewhere in this. */
export function holdsCut(value: Json | object): boolean {
  return /… \(\d+ characters in all\)/.test(JSON.stringify(value));
}

/** The note on a step whose failure did not fail the call. */
export const WENT_ON = "It is optional, so the call went on.";

/** How the error of a step begins that was stopped for another's failure. */
export const CANCELLED = "Cancelled, because the step";

/** How the error of a call begins that was cut off, with no record of how far it got. */
export const UNKNOWN_OUTCOME = "Outcome unknown:";
