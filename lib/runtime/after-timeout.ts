import type { Run } from "./frame";

/** The next move for whoever is told that this run, or one of its steps, ran out of time. */
export function afterTimeout({ frame, definition }: Run): string {
  return !frame.policy.writes || !frame.services.catalogue.writes(definition)
    ? "Try again, or ask for less at a time."
    : "Its changes may still have been made, so check before you repeat it.";
}
