import type { Mark } from "@/components/charts/release-marks";
import type { BadgeTone } from "@/components/ui/badge";
import type { SkillRelease } from "@/lib/insights/activity/releases-of";

export const RELEASE_KINDS: Record<SkillRelease["kind"], { label: string; mark: string; tone: BadgeTone }> = {
  published: { label: "Published", mark: "Published", tone: "neutral" },
  promoted: { label: "Promoted", mark: "Promoted", tone: "success" },
  rolled_back: { label: "Rolled back", mark: "Back to", tone: "warning" },
};

export function markOf({ at, kind, version }: SkillRelease): Mark {
  return { at, label: `${RELEASE_KINDS[kind].mark} ${version}` };
}
