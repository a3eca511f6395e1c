import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import type { CallView } from "@/lib/calls/get-call";

type Props = Pick<CallView, "may_have_written" | "sent_writes">;

/** Undefined for a call that changed just what its status says. */
export function writeWarning({ may_have_written, sent_writes }: Props): string | undefined {
  if (sent_writes?.every(({ outcome }) => outcome === "made")) return "Failed after a write";
  return may_have_written || sent_writes ? "A write may have happened" : undefined;
}

export function SentWrites(call: Props): ReactNode {
  const title = writeWarning(call);
  if (!title) return null;
  return (
    <Callout tone="warning" title={title}>
      <p>
        {call.sent_writes ? "These went out." : "There is no record of what went out."} Check with the service
        before the call is made again.
      </p>
      {call.sent_writes && (
        <ul aria-label="Writes that went out" className="mt-2 flex flex-col gap-1.5">
          {call.sent_writes.map(({ step, connection, request, outcome }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: one step can make the same write twice
            <li key={index} className="flex items-start justify-between gap-3">
              <span className="wrap-anywhere min-w-0">
                <code className="font-mono text-xs">{request}</code>
                {connection && ` on ${connection}`}, by the step {step}
              </span>
              <Badge tone={outcome === "made" ? "success" : "warning"}>
                {outcome === "made" ? "Made" : "Unknown"}
              </Badge>
            </li>
          ))}
        </ul>
      )}
    </Callout>
  );
}
