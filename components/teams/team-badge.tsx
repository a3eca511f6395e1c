"use client";

import { UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { useTeams } from "./teams-context";

export function TeamBadge({ team }: { team: string }): ReactNode {
  return (
    useTeams().several && (
      <Badge title={`It belongs to the team ${team}.`}>
        <UsersRound />
        {team}
      </Badge>
    )
  );
}
