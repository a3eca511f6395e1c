"use client";

import { GitPullRequestArrow } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useTeamColumn } from "@/components/teams/use-team-column";
import type { Column } from "@/components/ui/data-table";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import { useHref } from "@/components/ui/use-href";
import type { SkillRequest } from "@/lib/skills/requests/request";
import { describeRequest, RequestState } from "./request-state";

const COLUMNS: Column<SkillRequest>[] = [
  {
    id: "request",
    header: "Request",
    className: "w-full max-w-0",
    cell: (request) => (
      <>
        <div className="wrap-anywhere whitespace-normal font-medium">{describeRequest(request)}</div>
        <div className="truncate text-muted text-xs">{request.note}</div>
      </>
    ),
  },
  { id: "state", header: "State", cell: (request) => <RequestState {...request} /> },
  {
    id: "requested_by",
    header: "Asked by",
    hideBelow: "lg",
    cell: ({ requested_by }) => <div className="w-48 truncate text-muted">{requested_by}</div>,
  },
  {
    id: "requested_at",
    header: "Asked",
    align: "right",
    hideBelow: "sm",
    className: "min-w-32 text-muted",
    cell: ({ requested_at }) => <Time value={requested_at} />,
  },
];

const VIEWS = {
  open: {
    label: "Open requests",
    title: "Nothing is waiting",
    description:
      "A request waits here when someone asks for a grant of a skill, or for a review of a version.",
  },
  closed: {
    label: "Closed requests",
    title: "No answers yet",
    description: "Requests that were approved, declined or withdrawn are kept here.",
  },
};

type Props = { state: keyof typeof VIEWS; requests: SkillRequest[] };

export function RequestsTable({ state, requests }: Props): ReactNode {
  const href = useHref();
  const { label, ...empty } = VIEWS[state];
  return (
    <DataTable
      label={label}
      rows={requests}
      rowKey={({ id }) => id}
      rowHref={({ id }) => href({ request: id })}
      activeKey={useSearchParams().get("request")}
      columns={useTeamColumn(COLUMNS)}
      empty={<EmptyState icon={<GitPullRequestArrow />} {...empty} />}
    />
  );
}
