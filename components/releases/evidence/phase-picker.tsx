"use client";

import type { ReactNode } from "react";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { useUrlState } from "@/components/ui/use-url-state";
import type { Phase } from "@/lib/skills/rollouts/rollout";

const OPTIONS = [
  { value: "staging", label: "Before promotion" },
  { value: "watch", label: "After promotion" },
] as const;

export function PhasePicker({ phase }: { phase: Phase }): ReactNode {
  const url = useUrlState("phase");
  return (
    <SegmentedControl
      label="Evidence"
      value={phase}
      options={OPTIONS}
      onChange={(picked) => url.set({ phase: picked })}
    />
  );
}
