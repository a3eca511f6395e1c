import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { CallOrigin, CallStatus } from "@/lib/calls/call";

const TONES: Record<CallStatus, BadgeTone> = {
  succeeded: "success",
  failed: "danger",
  awaiting_approval: "warning",
  running: "accent",
};

export const ORIGIN_LABELS: Record<CallOrigin, string> = {
  live: "Live",
  dry_run: "Dry run",
  console: "Console",
  playground: "Playground",
};

export function CallStatusBadge({ status }: { status: CallStatus }): ReactNode {
  return (
    <Badge dot tone={TONES[status]}>
      {sentenceCase(status)}
    </Badge>
  );
}
