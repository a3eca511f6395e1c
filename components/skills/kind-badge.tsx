import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { SkillKind } from "@/lib/skills/document";

/** Most skills are tools, so those carry no mark. */
export function KindBadge({ kind }: { kind: SkillKind | null | undefined }): ReactNode {
  if (!kind || kind === "tool") return null;
  return (
    <Badge tone="accent" className="shrink-0">
      {sentenceCase(kind)}
    </Badge>
  );
}
