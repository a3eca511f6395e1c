import type { ReactNode } from "react";
import { PackageProgress } from "@/components/skills/packages/package-progress";
import { formatNumber } from "@/components/ui/format";
import { formatBytes } from "@/components/ui/format-size";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Progress } from "./send-import";

const STAGES = { gathering: "Opening the files", sending: "Sending the files", reading: "Reading the files" };

export function ImportProgress({
  stage,
  done,
  total,
  isSaving,
}: Progress & { isSaving?: boolean }): ReactNode {
  const placing = isSaving ? "Saving the skills" : "Comparing with the library";
  const label = stage === "placing" ? placing : STAGES[stage];
  const format = stage === "sending" ? formatBytes : formatNumber;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 text-muted">
      <ProgressBar aria-label={label} value={done} max={total} />
      <p className="tabular-nums">
        {label}
        {done !== undefined && total ? `: ${format(done)} of ${format(total)}` : "…"}
      </p>
      <PackageProgress className="w-full" />
    </div>
  );
}
