"use client";

import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { revokeTokenAction } from "@/app/(console)/settings/tokens/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { Token } from "@/lib/access/tokens/token";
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
  { id: "actions", header: "Actions", hideHeader: true, cell: (token) => <RevokeToken {...token} /> },
];

export function TokensTable({ tokens }: { tokens: Token[] }): ReactNode {
  return (
    <DataTable
      label="API tokens"
      rows={tokens}
      rowKey={({ id }) => id}
      columns={COLUMNS}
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
