"use client";

import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { useTeams } from "./teams-context";

/** Says why a list that is filtered by another team is empty. `what` starts a sentence, in the plural. */
export function MembersOnly({ team, what }: { team: string | undefined; what: string }): ReactNode {
  const { all, own } = useTeams();
  if (!team || own.includes(team) || !all.some(({ name }) => name === team)) return null;
  return (
    <Callout>
      {what} are shown only to members of the team "{team}".
    </Callout>
  );
}
