import type { CallView } from "@/lib/calls/get-call";

const MAX_IDS = 500;
const RANDOM_UUID = /[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}/g;

/** Whatever in a call's input or result could be an artifact's id, since a skill may give that field any name. */
export function mentionedIds({
  input,
  output,
  artifacts,
}: Pick<CallView, "input" | "output" | "artifacts">): string[] {
  return [...new Set(JSON.stringify([artifacts, input, output]).match(RANDOM_UUID))].slice(0, MAX_IDS);
}
