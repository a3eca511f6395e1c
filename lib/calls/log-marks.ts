import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";

/** Whether the log cut a long value short somewhere in this. */
export function holdsCut(value: Json | object): boolean {
  return /… \(\d+ characters in all\)/.test(JSON.stringify(value));
}

/** Whether this is only the start of an output that was moved into an artifact. */
export function isShortened(output: Json | undefined): output is JsonObject {
  return isJsonObject(output) && typeof output.truncated === "string" && "artifact_id" in output;
}
