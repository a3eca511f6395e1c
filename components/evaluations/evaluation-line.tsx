import type { ReactNode } from "react";
import type { ListedEvaluation } from "@/lib/evaluations/list-evaluations";
import { pluralize } from "@/lib/platform/pluralize";
import { CaseProgress } from "./case-progress";
import { EvaluationBadge } from "./evaluation-badge";
import { formatScores } from "./figures";

/** How far an evaluation has come, or what it found. */
export function EvaluationLine({ evaluation }: { evaluation: ListedEvaluation }): ReactNode {
  const { status, progress, result, error } = evaluation;
  if (status === "running") return <CaseProgress {...progress} />;
  return (
    <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1 tabular-nums">
      <EvaluationBadge {...evaluation} />
      {result && result.candidate.total > 0 && (
        <span>
          {formatScores(result)} runs right · {pluralize(result.wins, "win")} ·{" "}
          {pluralize(result.losses, "loss", "losses")}
          {result.errors > 0 && ` · ${pluralize(result.errors, "error")}`}
        </span>
      )}
      {error && <span className="wrap-anywhere text-muted">{error}</span>}
    </div>
  );
}
