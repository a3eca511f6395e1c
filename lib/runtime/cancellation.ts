import type { Span } from "@/lib/calls/call";
import { writeSpans } from "@/lib/calls/sent-writes";
import { Failure } from "@/lib/platform/failure";
import type { Binding } from "@/lib/routing/bind-skill";
import { mayWrite, ownEffect } from "@/lib/skills/effect";
import { operationsOf, runKind } from "@/lib/skills/steps/actions";

/** The reason to abort a call's signal with. The step that it stops shows it in the trace. */
export const CANCELLATION = new Failure("cancelled", "call.cancelling");

/**
 * Whether a call that writes may be stopped part of the way. That is so when its only write is one MCP tool, whose
 * server is told and knows how to stop. Cutting off any other would leave work half done, with nobody told.
 */
export function canBeCancelled({ definitions }: Binding): boolean {
  const writes = definitions.flatMap((definition) => {
    if (runKind(definition) === "code") return ownEffect(definition) === "read" ? [] : ["code"];
    return operationsOf(definition).flatMap(({ operation }) =>
      operation.action !== "skill" && mayWrite(operation, definition) ? operation.action : [],
    );
  });
  return writes.length === 1 && writes[0] === "mcp";
}

export function cancelled(steps: Span[]): Failure {
  return new Failure("cancelled", "call.cancelled", { hasWritten: writeSpans(steps).length > 0 });
}
