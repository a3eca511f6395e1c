"use client";

import { Ellipsis, Pencil, Trash2, UsersRound } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { FigureLink } from "@/components/skills/activity/figure-link";
import { Badge } from "@/components/ui/badge";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { DefinitionList } from "@/components/ui/definition-list";
import { DropdownMenu } from "@/components/ui/dropdown-menu";
import { formatNumber } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { NameCell } from "@/components/ui/name-cell";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { Team } from "@/lib/access/teams/list-teams";
import { EditTeamDialog, MembersDialog, RemoveTeamDialog } from "./team-dialogs";

function whyKept({ name, skills, connections, agents }: Team): string | false {
  if (name === "default") return "This team is always there.";
  return skills + connections + agents > 0 && "Move what it owns to another team first.";
}

function TeamActions({ team, emails }: { team: Team; emails: string[] }): ReactNode {
  const [dialog, setDialog] = useState<"edit" | "members" | "remove">();
  const props = { team, onClose: () => setDialog(undefined) };
  const permission = "teams:manage";
  return (
    <>
      <DropdownMenu
        trigger={<IconButton label={`Actions for ${team.name}`} tooltip={undefined} icon={<Ellipsis />} />}
        items={[
          { label: "Edit", icon: <Pencil />, permission, onSelect: () => setDialog("edit") },
          { label: "Members", icon: <UsersRound />, permission, onSelect: () => setDialog("members") },
          "separator",
          {
            label: "Remove",
            icon: <Trash2 />,
            danger: true,
            permission,
            disabledReason: whyKept(team),
            onSelect: () => setDialog("remove"),
          },
        ]}
      />
      {dialog === "edit" && <EditTeamDialog {...props} />}
      {dialog === "members" && <MembersDialog {...props} emails={emails} />}
      {dialog === "remove" && <RemoveTeamDialog {...props} />}
    </>
  );
}

function owned(id: "skills" | "connections" | "agents"): Column<Team> {
  return {
    id,
    header: sentenceCase(id),
    align: "right",
    hideBelow: "md",
    cell: (team) => (
      <FigureLink href={team[id] > 0 && `/${id}?team=${team.name}`}>{formatNumber(team[id])}</FigureLink>
    ),
  };
}

const COLUMNS: Column<Team>[] = [
  {
    id: "name",
    header: "Team",
    className: "w-full max-w-0",
    cell: ({ name, description, requires_review }) => (
      <NameCell
        name={name}
        detail={description}
        badge={
          requires_review && (
            <Badge tone="accent" className="max-sm:hidden">
              Requires review
            </Badge>
          )
        }
      />
    ),
  },
  { id: "count", header: "Members", align: "right", cell: ({ members }) => formatNumber(members.length) },
  owned("skills"),
  owned("connections"),
  owned("agents"),
];

function Details({ members, requires_review, approvers, groups }: Team): ReactNode {
  return (
    <DefinitionList
      items={[
        { term: "Members", value: members.join(", ") || "None" },
        { term: "Review", value: requires_review ? "Before each publish" : "Not required" },
        { term: "Approvers", value: approvers.join(", ") || "All its operators" },
        { term: "Sign-on groups", value: groups.join(", ") || "None" },
      ]}
    />
  );
}

export function TeamsTable({ teams, emails }: { teams: Team[]; emails: string[] }): ReactNode {
  const actions: Column<Team> = {
    id: "actions",
    header: "Actions",
    hideHeader: true,
    cell: (team) => <TeamActions team={team} emails={emails} />,
  };
  return (
    <DataTable
      label="Teams"
      rows={teams}
      rowKey={({ name }) => name}
      columns={[...COLUMNS, actions]}
      expanded={(team) => <Details {...team} />}
      flush
    />
  );
}
