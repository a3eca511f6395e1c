import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import type { RolloutState } from "@/lib/skills/rollouts/rollout";

const LOOKS: Record<RolloutState | "watched", [string, BadgeTone]> = {
  collecting: ["Collecting", "accent"],
  needs_review: ["Needs review", "warning"],
  ready: ["Ready", "success"],
  watched: ["Promoted, watched", "success"],
  promoted: ["Promoted", "success"],
  rejected: ["Rejected", "danger"],
  superseded: ["Superseded", "neutral"],
  rolled_back: ["Rolled back", "danger"],
};

type Props = { state: RolloutState; isWatched: boolean; needsReview?: boolean };

export function StateBadge({ state, isWatched, needsReview }: Props): ReactNode {
  const [label, tone] = LOOKS[needsReview ? "needs_review" : isWatched ? "watched" : state];
  return (
    <Badge tone={tone} dot>
      {label}
    </Badge>
  );
}
