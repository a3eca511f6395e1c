"use client";

import { Plug } from "lucide-react";
import type { ReactNode } from "react";
import { GitBadge } from "@/components/repository/git-badge";
import { useTeams } from "@/components/teams/teams-context";
import { useTeamColumn } from "@/components/teams/use-team-column";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";
import { NamedIcon } from "@/components/ui/named-icon";
import { useHref } from "@/components/ui/use-href";
import type { ConnectionSummary } from "@/lib/connectors/connection-summary";
import { isConnectionType, KINDS } from "@/lib/connectors/kinds";
import { AddConnection } from "./add-connection";
import { SkillLinks } from "./skill-links";

const STATES: Record<ConnectionSummary["state"], { label: string; tone: BadgeTone }> = {
  ready: { label: "Ready", tone: "success" },
  breaker_open: { label: "Breaker open", tone: "danger" },
  unreadable: { label: "Unreadable", tone: "warning" },
};

function TypeLabel({ name, type, team, shared_with }: ConnectionSummary): ReactNode {
  const { own, whyNotMember } = useTeams();
  const isShared = shared_with.some((other) => other === "*" || own.includes(other));
  if (!isConnectionType(type)) return type;
  const { icon, label } = KINDS[type];
  return (
    <span className="flex items-center gap-2 [&_svg]:text-muted">
      <NamedIcon name={icon} />
      <span className="max-sm:sr-only">{label}</span>
      {type === "mcp" && (
        <LinkButton
          size="sm"
          href={`/connections/${name}/tools`}
          permission="connections:test"
          disabledReason={!isShared && whyNotMember({ name, team })}
        >
          Tools
        </LinkButton>
      )}
    </span>
  );
}

const COLUMNS: Column<ConnectionSummary>[] = [
  {
    id: "name",
    header: "Connection",
    className: "max-md:w-full max-md:max-w-0",
    cell: ({ name }) => (
      <div className="flex items-center gap-2 md:w-48">
        <span className="truncate font-medium font-mono" title={name}>
          {name}
        </span>
        <GitBadge name={name} />
      </div>
    ),
  },
  {
    id: "type",
    header: "Type",
    className: "sm:min-w-28",
    cell: (connection) => <TypeLabel {...connection} />,
  },
  {
    id: "address",
    header: "Address",
    hideBelow: "md",
    className: "w-full max-w-0",
    cell: ({ address, source }) => (
      <div className="flex items-center gap-2">
        <span className="truncate text-muted" title={address}>
          {address || "–"}
        </span>
        {source === "environment" && <Badge className="shrink-0">Environment</Badge>}
      </div>
    ),
  },
  {
    id: "state",
    header: "State",
    cell: ({ state }) => (
      <Badge dot tone={STATES[state].tone} className="max-w-none">
        {STATES[state].label}
      </Badge>
    ),
  },
  {
    id: "used",
    header: "Used by",
    csv: (connection) => connection.used_by,
    hideBelow: "xl",
    className: "min-w-88",
    cell: ({ used_by }) => <SkillLinks names={used_by} max={2} />,
  },
];

export function ConnectionsTable({
  connections,
  active,
}: {
  connections: ConnectionSummary[];
  active?: string;
}): ReactNode {
  const href = useHref();
  return (
    <DataTable
      label="Connections"
      rows={connections}
      rowKey={({ name }) => name}
      rowHref={({ name }) => href({ connection: name })}
      activeKey={active}
      columns={useTeamColumn(COLUMNS)}
      empty={
        <EmptyState
          icon={<Plug />}
          title="No connections yet"
          description="Add a web service, a database, a mail server, a folder or a model for skills to use."
          action={<AddConnection label="Add the first one" />}
        />
      }
    />
  );
}
