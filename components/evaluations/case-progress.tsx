import type { ReactNode } from "react";
import { formatNumber } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import { pluralize } from "@/lib/platform/pluralize";

export function CaseProgress({ done, total }: { done: number; total: number }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 tabular-nums">
      <ProgressBar aria-label="Cases asked" value={done} max={total} />
      {formatNumber(done)} of {pluralize(total, "case")}
    </div>
  );
}
