import { type Message, say } from "@/lib/platform/message";
import type { Run } from "./frame";

/** The next move for whoever is told that this run, or one of its steps, ran out of time. */
export function afterTimeout({ frame, definition }: Run): Message {
  return !frame.policy.writes || !frame.services.catalogue.writes(definition)
    ? say("next.ask_for_less")
    : say("next.check_changes");
}
