"use client";

import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { changeTokenAction, revokeTokenAction } from "@/app/(console)/settings/tokens/actions";
import { useTeams } from "@/components/teams/teams-context";
import { useTeamColumn } from "@/components/teams/use-team-column";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { Token } from "@/lib/access/tokens/token";
import { ChangeTeamsDialog } from "./change-teams-dialog";
import { RoleBadge } from "./role-badge";

function RevokeToken({ id, name }: Token): ReactNode {
  const [open, setOpen] = useState(false);
  const revoke = useAction(revokeTokenAction, {
    success: `Revoked ${name}`,
    onSuccess: () => setOpen(false),
  });
  return (
    <>
      <Button size="sm" aria-label={`Revoke ${name}`} onClick={() => setOpen(true)}>
        Revoke
      </Button>
      <ConfirmDialog
        open={open}
        onOpenChange={setOpen}
        title={`Revoke ${name}?`}
        description="Its next request is refused. This cannot be undone."
        confirmLabel="Revoke token"
        pending={revoke.pending}
        onConfirm={() => revoke.run({ id })}
      />
    </>
  );
}

function TokenActions(token: Token): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div className="flex justify-end gap-1.5">
      {useTeams().several && (
        <Button size="sm" aria-label={`Change the teams of ${token.name}`} onClick={() => setOpen(true)}>
          Teams
        </Button>
      )}
      <RevokeToken {...token} />
      {open && <ChangeTeamsDialog member={token} save={changeTokenAction} onClose={() => setOpen(false)} />}
    </div>
  );
}

const COLUMNS: Column<Token>[] = [
  {
    id: "name",
    header: "Token",
    className: "w-full max-w-0",
    cell: ({ name, hint }) => (
      <>
        <div className="truncate font-medium" title={name}>
          {name}
        </div>
        <div className="truncate font-mono text-muted text-xs">{hint}</div>
      </>
    ),
  },
  { id: "role", header: "Role", className: "md:min-w-32", cell: ({ role }) => <RoleBadge role={role} /> },
  {
    id: "by",
    header: "Created by",
    hideBelow: "md",
    cell: (token) => <div className="w-48 truncate text-muted">{token.created_by}</div>,
  },
  {
    id: "created",
    header: "Created",
    hideBelow: "sm",
    className: "min-w-36 text-muted",
    cell: (token) => <Time value={token.created_at} />,
  },
  { id: "actions", header: "Actions", hideHeader: true, cell: (token) => <TokenActions {...token} /> },
];

export function TokensTable({ tokens }: { tokens: Token[] }): ReactNode {
  return (
    <DataTable
      label="API tokens"
      rows={tokens}
      rowKey={({ id }) => id}
      columns={useTeamColumn(COLUMNS, { header: "Teams" })}
      flush
      empty={
        <EmptyState
          icon={<KeyRound />}
          title="No tokens yet"
          description="Create one to publish skills or read the call log from a script."
        />
      }
    />
  );
}
