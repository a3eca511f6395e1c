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

/** The error of a call that its user denied. Their note follows it. */
export const USER_DENIED = "The user denied this call, so it was not run.";

/** The `truncated` field of an output that was moved into an artifact. */
export const SHORTENED =
  "The result is long, so this is only its start. Call read_artifact with artifact_id for the rest.";

/** Stands for a refusal of arguments, whose own words may name what was sent. */
export const BAD_ARGUMENTS = "The arguments did not fit the schema.";

/** Why an argument was refused. That comes from the schema, except for the misspelt name that this removes. */
export function withoutSentName(reason: string): string {
  return reason.replace(/ ?If ".*" was meant.*/s, "");
}
