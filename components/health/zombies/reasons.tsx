import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import type { QueuedZombie, Reason } from "@/lib/insights/zombies/list-zombies";
import { pluralize } from "@/lib/platform/pluralize";

export const REASONS: Record<Reason, { label: string; tone: BadgeTone; advice: string }> = {
  no_access: {
    label: "No agent may use it",
    tone: "danger",
    advice: "Grant it to an agent that needs it, or archive it.",
  },
  never_offered: {
    label: "Never offered",
    tone: "neutral",
    advice: "If people do ask for this, add their words as examples. If not, archive it.",
  },
  not_chosen: {
    label: "Offered, but another is chosen",
    tone: "warning",
    advice: "Merge it into the skill that is chosen, or make its description say how the two differ.",
  },
};

export function ReasonBadge({ reason }: { reason: Reason }): ReactNode {
  return <Badge tone={REASONS[reason].tone}>{REASONS[reason].label}</Badge>;
}

/** The evidence for its reason, in one line. */
export function evidenceOf({ no_access, offers: { offered, listed, chosen_instead } }: QueuedZombie): string {
  if (no_access) return no_access;
  const [rival] = chosen_instead;
  const searches = pluralize(offered, "search", "searches");
  if (rival) return `${rival.name} was chosen in ${rival.times.toLocaleString("en")} of ${searches}.`;
  if (offered > 0) return `In ${searches}, and no successful call followed.`;
  return listed > 0
    ? `In ${pluralize(listed, "tool list")}, and never called.`
    : "In no search result or tool list.";
}
