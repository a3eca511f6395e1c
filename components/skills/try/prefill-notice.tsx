import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import type { Prefill } from "./prefill";

export function PrefillNotice({ callId, input, masked }: Prefill): ReactNode {
  const link = (
    <Link href={`/calls/${callId}`} className="link">
      an earlier call
    </Link>
  );
  if (!input)
    return (
      <Callout tone="warning">
        The input of {link} was too long or not an object, so fill in the form yourself.
      </Callout>
    );
  return (
    <Callout tone={masked.length > 0 ? "warning" : "info"}>
      Filled in from {link}.
      {masked.length > 0 && ` That call is private, so type these again: ${masked.join(", ")}.`}
    </Callout>
  );
}
