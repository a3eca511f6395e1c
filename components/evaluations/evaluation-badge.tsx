import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import type { ListedEvaluation } from "@/lib/evaluations/list-evaluations";

type Props = Pick<ListedEvaluation, "status" | "stopped" | "result">;

const VERDICTS = {
  same: ["neutral", "Done"],
  noise: ["neutral", "Within noise"],
  better: ["success", "Better"],
  worse: ["danger", "Worse"],
} as const;

function standingOf({ status, stopped, result }: Props): readonly [BadgeTone, string] {
  if (status === "running") return ["accent", "Running"];
  if (status === "failed") return stopped ? ["neutral", "Stopped"] : ["danger", "Failed"];
  return result?.regression ? ["danger", "Regression"] : VERDICTS[result?.difference.verdict ?? "same"];
}

export function EvaluationBadge(props: Props): ReactNode {
  const [tone, label] = standingOf(props);
  return (
    <Badge dot tone={tone} className="max-w-none">
      {label}
    </Badge>
  );
}
