import type { ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import type { Rehearsal } from "@/lib/runtime/rehearse";
import { DryRunOutcome } from "./dry-run-outcome";

export async function DryRunResult({
  running,
}: {
  running: Promise<ActionResult<Rehearsal>>;
}): Promise<ReactNode> {
  return <DryRunOutcome result={await running} />;
}
