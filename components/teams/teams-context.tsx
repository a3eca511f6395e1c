"use client";

import { createContext, type ReactNode, use } from "react";
import type { TeamRule } from "@/lib/access/teams/list-team-rules";

export type Teams = {
  all: TeamRule[];
  /** Those that the viewer acts in: every one, for an admin. */
  own: string[];
  /** Where what the viewer makes goes. Undefined if they have to choose. */
  home?: string;
};

const TeamsContext = createContext<Teams>({ all: [], own: [] });

export function TeamsProvider({ teams, children }: { teams: Teams; children: ReactNode }): ReactNode {
  return <TeamsContext value={teams}>{children}</TeamsContext>;
}

/** Without `several`, nothing on a page speaks of teams. */
export function useTeams(): Teams & { several: boolean } {
  const teams = use(TeamsContext);
  return { ...teams, several: teams.all.length > 1 };
}
