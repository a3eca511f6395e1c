"use client";

import { Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DefinitionList } from "@/components/ui/definition-list";
import { FormDialog } from "@/components/ui/form-dialog";
import { rebaseEdit } from "@/components/ui/rebase-edit";
import { StaleNotice } from "@/components/ui/stale-notice";
import { Switch } from "@/components/ui/switch";
import { useGuardedAction } from "@/components/ui/use-guarded-action";
import { useViewer } from "@/components/ui/viewer";
import type { Fields } from "@/lib/platform/guard-fields";
import { TeamField } from "./team-field";
import { TeamsChoice } from "./teams-choice";

const EVERY_TEAM = "*";

const MEANINGS = {
  skill: {
    shared: "Their skills may call it as a step, or redirect to it. An agent still needs a grant.",
    moved: "Its steps then need connections and skills that the new team owns, or that are shared with it.",
  },
  connection: {
    shared: "Their skills may use it, with its secrets. They cannot read or change its settings.",
    moved: "The old team's skills can then use it only if it is shared with them.",
  },
};

export type Ownership = { team: string; shared_with: string[] };

type Change = Partial<Ownership> & { name: string; if_match?: string | Fields };

type Props = {
  kind: keyof typeof MEANINGS;
  thing: Ownership & { name: string };
  save: (change: Change) => Promise<ActionResult<unknown>>;
};

function SharingDialog({ kind, thing, save: action, onClose }: Props & { onClose: () => void }): ReactNode {
  const opened = { team: thing.team, shared_with: thing.shared_with };
  const [form, setForm] = useState(opened);
  const { role } = useViewer();
  const save = useGuardedAction(action, {
    opened,
    onStale: (current, before) => setForm(rebaseEdit(before, form, current)),
    quiet: true,
    success: `Saved ${thing.name}`,
    onSuccess: onClose,
  });
  const { team, shared_with } = form;
  const canMove = kind === "skill" || role === "admin";
  const isOpen = shared_with.includes(EVERY_TEAM);
  return (
    <FormDialog
      title={`Share or move ${thing.name}`}
      description="It applies at once."
      submitLabel="Save"
      action={save}
      onSubmit={() =>
        save.run({ name: thing.name, team, shared_with: shared_with.filter((each) => each !== team) })
      }
      onClose={onClose}
    >
      <TeamField
        value={team}
        disabled={!canMove}
        hint={canMove ? undefined : "Only an admin moves a connection."}
        error={save.errorAt("team")}
        onChange={(picked) => setForm({ ...form, team: picked })}
      />
      {team !== save.seen.team && <Callout tone="warning">{MEANINGS[kind].moved}</Callout>}
      <Switch
        label="Share with every team"
        hint={isOpen ? MEANINGS[kind].shared : "Those added later too."}
        checked={isOpen}
        onCheckedChange={(on) => setForm({ ...form, shared_with: on ? [EVERY_TEAM] : [] })}
      />
      {!isOpen && (
        <TeamsChoice
          label="Share with"
          hint={MEANINGS[kind].shared}
          except={team}
          value={shared_with}
          error={save.errorAt("shared_with")}
          onChange={(teams) => setForm({ ...form, shared_with: teams })}
        />
      )}
      <StaleNotice change={save.theirChange} />
    </FormDialog>
  );
}

export function SharedWith({ teams }: { teams: string[] }): ReactNode {
  return teams.includes(EVERY_TEAM) ? "Every team" : teams.join(", ") || "No other team";
}

/** Whose a skill or a connection is and who else may use it, with the way to change that. */
export function Sharing({
  disabledReason,
  ...props
}: Props & { disabledReason?: string | false }): ReactNode {
  const [open, setOpen] = useState(false);
  const { team, shared_with } = props.thing;
  return (
    <div className="flex flex-wrap items-start justify-between gap-3">
      <DefinitionList
        className="flex-1 basis-48"
        items={[
          { term: "Team", value: team },
          { term: "Shared with", value: <SharedWith teams={shared_with} /> },
        ]}
      />
      <Button
        icon={<Share2 />}
        permission="skills:grant"
        disabledReason={disabledReason}
        onClick={() => setOpen(true)}
      >
        Share or move
      </Button>
      {open && <SharingDialog {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}
