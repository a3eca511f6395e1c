import { Rocket } from "lucide-react";
import type { ReactNode } from "react";
import { rolloutHref } from "@/components/releases/rollout-href";
import { LinkButton } from "@/components/ui/link-button";
import type { RolloutSummary } from "@/lib/releases/views/list-rollouts";

export function RolloutLinks({ rollouts }: { rollouts: RolloutSummary[] }): ReactNode {
  return rollouts.map((rollout) => (
    <LinkButton key={rollout.id} icon={<Rocket />} href={rolloutHref(rollout)}>
      {rollout.needs_review ? "Review" : "Rollout of"} {rollout.version}
    </LinkButton>
  ));
}
