import { isOver } from "@/lib/calls/call";
import type { CallView } from "@/lib/calls/get-call";
import { holdsCut } from "@/lib/calls/log-marks";
import type { ErrorKind } from "@/lib/platform/failure";
import { isJsonObject } from "@/lib/platform/json";

export const PIN_KINDS = ["test", "example"] as const;

export type PinKind = (typeof PIN_KINDS)[number];

/** The failures that follow from the input and the outside's answers alone. */
const REPEATABLE: ErrorKind[] = ["invalid_arguments", "business", "upstream"];

export function isOfASkill({ version }: Pick<CallView, "version">): boolean {
  return version !== null && version !== "built-in";
}

/** What rules a call out before anything is run. The console disables its buttons with the same words. */
export function whyNotPinnable(call: CallView, kind: PinKind): string | undefined {
  const { input, output, error } = call;
  if (!isOfASkill(call)) return "This call ran no skill of the library.";
  if (call.private) return `This call is private, and a skill is not. Write this ${kind} by hand.`;
  if (!isOver(call.status)) return "This call has not ended yet.";
  if (error && !REPEATABLE.includes(error.kind)) {
    return `A call that failed with "${error.kind}" says nothing about its input. Pin another call.`;
  }
  if (holdsCut(input)) return "Its input was too long for the log to keep whole. Pin a smaller call.";
  if (!isJsonObject(input)) return "Its input is not a JSON object. Pin another call.";
  if (isJsonObject(output) && "truncated" in output && "artifact_id" in output) {
    return "Its output was too long for the log to keep whole. Pin a smaller call.";
  }
  if (kind === "example" && call.dry_run) return "A dry run does not show what a real call returns.";
  return undefined;
}
