import type { BadgeTone } from "@/components/ui/badge";
import type { Outcome } from "@/lib/authoring/folder/outcome";

export const OUTCOME_LABELS: Record<Outcome, { label: string; tone: BadgeTone }> = {
  broken: { label: "Broken", tone: "danger" },
  refused: { label: "Refused", tone: "danger" },
  failing: { label: "Fails its checks", tone: "danger" },
  duplicate: { label: "Duplicate", tone: "warning" },
  older: { label: "Older files", tone: "warning" },
  held: { label: "Held", tone: "warning" },
  needs_admin: { label: "Needs an admin", tone: "warning" },
  installing: { label: "Installing packages", tone: "accent" },
  waiting: { label: "Waiting", tone: "accent" },
  superseded: { label: "Superseded", tone: "neutral" },
  published: { label: "Published", tone: "success" },
};
