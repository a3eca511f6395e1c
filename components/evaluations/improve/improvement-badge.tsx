import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import type { ImprovementView } from "@/lib/authoring/improve/get-improvement";

type Props = Pick<ImprovementView, "status" | "stopped" | "outcome">;

function standingOf({ status, stopped, outcome }: Props): [BadgeTone, string] {
  if (status === "running") return ["accent", "Running"];
  if (status === "failed") return stopped ? ["neutral", "Stopped"] : ["danger", "Failed"];
  return outcome === "better" ? ["success", "Proposal"] : ["neutral", "Nothing better"];
}

export function ImprovementBadge(props: Props): ReactNode {
  const [tone, label] = standingOf(props);
  return (
    <Badge dot tone={tone} className="max-w-none">
      {label}
    </Badge>
  );
}
