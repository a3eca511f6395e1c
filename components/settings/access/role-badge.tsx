import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { Role } from "@/lib/access/permissions";

export function RoleBadge({ role }: { role: Role }): ReactNode {
  return (
    <Badge tone={role === "admin" ? "accent" : "neutral"}>
      {role === "none" ? "No role" : sentenceCase(role)}
    </Badge>
  );
}
