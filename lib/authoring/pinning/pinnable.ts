import { isOver } from "@/lib/calls/call";
import type { CallView } from "@/lib/calls/get-call";
import { isOfASkill } from "@/lib/calls/is-of-a-skill";
import { holdsCut } from "@/lib/calls/log-marks";
import type { ErrorKind } from "@/lib/platform/failure";
import { isJsonObject } from "@/lib/platform/json";
import { type Message, say } from "@/lib/platform/message";
import { isScriptCall } from "@/lib/skills/scripts/script-call";

export const PIN_KINDS = ["test", "example"] as const;

export type PinKind = (typeof PIN_KINDS)[number];

/** The failures that follow from the input and the outside's answers alone. */
const REPEATABLE: ErrorKind[] = ["invalid_arguments", "business", "upstream"];

/** What rules a call out before anything is run. The console disables its buttons with the same words. */
export function whyNotPinnable(call: CallView, kind: PinKind): Message | undefined {
  const { input, output, error } = call;
  if (!isOfASkill(call)) return say("pin.no_skill");
  if (call.private) return say("pin.private", { kind });
  if (!isOver(call.status)) return say("pin.not_ended");
  if (error && !REPEATABLE.includes(error.kind)) {
    return say("pin.says_nothing", { kind: error.kind });
  }
  if (holdsCut(input)) return say("pin.input_cut");
  if (!isJsonObject(input)) return say("pin.input_not_object");
  if (isJsonObject(output) && "truncated" in output && "artifact_id" in output) {
    return say("pin.output_cut");
  }
  if (kind === "example" && isScriptCall(input)) return say("pin.script");
  if (kind === "example" && call.dry_run) return say("pin.dry_run");
  return undefined;
}
