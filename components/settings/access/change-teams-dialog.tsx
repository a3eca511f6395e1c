"use client";

import type { ReactNode } from "react";
import { useState } from "react";
import { TeamsChoice } from "@/components/teams/teams-choice";
import type { ActionResult } from "@/components/ui/action-result";
import { FormDialog } from "@/components/ui/form-dialog";
import { rebaseEdit } from "@/components/ui/rebase-edit";
import { StaleNotice } from "@/components/ui/stale-notice";
import { useGuardedAction } from "@/components/ui/use-guarded-action";
import type { Role } from "@/lib/access/permissions";
import type { Fields } from "@/lib/platform/guard-fields";

type Props = {
  /** A user or an API token. */
  member: { id: string; name: string; role: Role | null; teams: string[] };
  save: (change: {
    id: string;
    teams: string[];
    if_match?: string | Fields;
  }) => Promise<ActionResult<unknown>>;
  onClose: () => void;
};

export function membershipHint(role: Role | null): string {
  return role === "admin"
    ? "An admin acts in every team, whichever are ticked."
    : "The role applies in these teams. Of the others, only names and counts show.";
}

export function ChangeTeamsDialog({ member, save, onClose }: Props): ReactNode {
  const [teams, setTeams] = useState(member.teams);
  const change = useGuardedAction(save, {
    opened: { teams: member.teams },
    onStale: (current, before) => setTeams(rebaseEdit(before.teams, teams, current.teams)),
    quiet: true,
    success: "Teams changed",
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Change ${member.name}'s teams`}
      description="It applies from the next request."
      submitLabel="Change teams"
      action={change}
      onSubmit={() => change.run({ id: member.id, teams })}
      onClose={onClose}
    >
      <TeamsChoice
        hint={membershipHint(member.role)}
        error={change.errorAt("teams")}
        value={teams}
        onChange={setTeams}
      />
      <StaleNotice change={change.theirChange} />
    </FormDialog>
  );
}
