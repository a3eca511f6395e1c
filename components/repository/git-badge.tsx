"use client";

import { GitBranch } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { useMark } from "./managed-marks";

export function GitBadge({ name }: { name: string }): ReactNode {
  const mark = useMark(name);
  if (!mark) return null;
  const isEdited = mark.edited.length > 0;
  return (
    <Badge
      tone={isEdited ? "warning" : "neutral"}
      className="shrink-0"
      title={`Managed in ${mark.repository}${isEdited ? ", and edited here since" : ""}.`}
    >
      <GitBranch />
      <span className="max-sm:sr-only">{isEdited ? "Git, edited" : "Git"}</span>
    </Badge>
  );
}
