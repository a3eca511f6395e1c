import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { SkillRequest } from "@/lib/skills/requests/request";

const TONES = {
  open: "neutral",
  approved: "success",
  declined: "danger",
  withdrawn: "neutral",
  overtaken: "neutral",
} as const;

export function describeRequest({ kind, skill, agent, version }: SkillRequest): string {
  return kind === "grant" ? `Grant ${skill} to ${agent}` : `Publish ${skill} ${version}`;
}

export function RequestState({ state, can_decide }: SkillRequest): ReactNode {
  return (
    <Badge dot tone={can_decide ? "warning" : TONES[state]} className="max-w-none">
      {can_decide ? "Yours to answer" : sentenceCase(state)}
    </Badge>
  );
}
