"use client";

import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { revokeLoginAction } from "@/app/(console)/connections/actions";
import { revokeMyLoginAction } from "@/app/logins/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { Login } from "@/lib/connectors/logins/list-logins";

type Row = { login: Login; isOwn: boolean };

function Revoke({ login: { id, connection, user_id }, isOwn }: Row): ReactNode {
  const [open, setOpen] = useState(false);
  const revoke = useAction(
    () => (isOwn ? revokeMyLoginAction({ id }) : revokeLoginAction({ name: connection, id })),
    {
      success: ({ revoked_at_provider }) =>
        revoked_at_provider
          ? "Revoked, here and at the provider"
          : "Revoked here. The provider may still list it.",
      onSuccess: () => setOpen(false),
    },
  );
  const what = isOwn ? `your login to ${connection}` : `the login of ${user_id}`;
  return (
    <>
      <Button size="sm" aria-label={`Revoke ${what}`} onClick={() => setOpen(true)}>
        Revoke
      </Button>
      <ConfirmDialog
        open={open}
        onOpenChange={setOpen}
        title={`Revoke ${what}?`}
        description="Skillyard deletes it. The next call that needs it asks for a new sign-in."
        confirmLabel="Revoke login"
        pending={revoke.pending}
        onConfirm={() => revoke.run()}
      />
    </>
  );
}

const accessOf = ({ kind, scopes }: Login): string =>
  kind === "key" ? "A personal key" : scopes.join(", ") || "The provider's default scopes";

/** `isOwn` for the list on a person's own account page. Otherwise it lists one connection's. */
export function LoginsTable({ logins, isOwn = false }: { logins: Login[]; isOwn?: boolean }): ReactNode {
  const nameOf = (login: Login): string => (isOwn ? login.connection : login.user_id);
  const columns: Column<Login>[] = [
    {
      id: "login",
      header: isOwn ? "Service" : "User",
      csv: { [isOwn ? "Service" : "User"]: nameOf, Access: accessOf },
      className: "w-full max-w-0",
      cell: (login) => (
        <>
          <div className="truncate font-medium" title={nameOf(login)}>
            {nameOf(login)}
          </div>
          <div className="truncate text-muted text-xs" title={accessOf(login)}>
            {accessOf(login)}
          </div>
        </>
      ),
    },
    {
      id: "agent",
      header: "Agent",
      cell: ({ agent }) =>
        agent ? (
          <div className="max-w-24 truncate font-mono text-xs sm:max-w-48">{agent}</div>
        ) : (
          <span className="text-muted">Console</span>
        ),
    },
    {
      id: "created_at",
      header: "Added",
      hideBelow: "sm",
      className: "min-w-32 text-muted",
      cell: (login) => <Time value={login.created_at} />,
    },
    {
      id: "actions",
      header: "Actions",
      hideHeader: true,
      cell: (login) => <Revoke login={login} isOwn={isOwn} />,
    },
  ];
  return (
    <DataTable
      label="Logins"
      rows={logins}
      rowKey={({ id }) => id}
      columns={columns}
      flush={isOwn}
      empty={
        <EmptyState
          icon={<KeyRound />}
          title="No logins"
          description={`A skill that needs ${isOwn ? "your" : "a user's"} own login asks for it at its first call.`}
        />
      }
    />
  );
}
