import type { CallView } from "@/lib/calls/get-call";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { MASK } from "@/lib/platform/scrub";

export type Prefill = {
  callId: string;
  /** Undefined where the log does not have it as an object. */
  input: JsonObject | undefined;
  /** The paths of the values that the log had masked. */
  masked: string[];
};

/** A masked value is left out, so that the word "[masked]" is never sent in its place. */
export function prefillFrom({ call_id, input }: Pick<CallView, "call_id" | "input">): Prefill {
  const masked: string[] = [];
  function unmasked(value: Json, path: string[]): Json[] {
    if (typeof value === "string" && value.includes(MASK)) {
      masked.push(path.join("."));
      return [];
    }
    if (Array.isArray(value))
      return [value.flatMap((item, index) => unmasked(item, [...path, String(index)]))];
    if (!isJsonObject(value)) return [value];
    const fields = Object.entries(value)
      .filter(([key]) => key !== MASK)
      .flatMap(([key, field]) => unmasked(field, [...path, key]).map((kept) => [key, kept]));
    return [Object.fromEntries(fields)];
  }
  return {
    callId: call_id,
    input: isJsonObject(input) ? (unmasked(input, [])[0] as JsonObject) : undefined,
    masked,
  };
}
