"use client";

import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { requestHref } from "@/components/routing/request-href";
import { useTeams } from "@/components/teams/teams-context";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { SidePanel } from "@/components/ui/side-panel";
import type { ContestedRequest, OverlapDetail } from "@/lib/insights/overlap/describe-pair";
import { pluralize } from "@/lib/platform/pluralize";
import { RivalCard } from "./rival-card";

function Request({
  text,
  example_of,
  agent,
  roles,
  searches,
  passed_over,
  chosen,
}: ContestedRequest): ReactNode {
  return (
    <>
      <div className="wrap-anywhere line-clamp-3">{text}</div>
      <div className="mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
        <span className="wrap-anywhere">
          {example_of
            ? `Example of ${example_of}`
            : `${pluralize(searches, "search", "searches")} by ${agent}`}
        </span>
        {chosen && (
          <Badge tone="warning">
            Chose {chosen} over the first, {passed_over}×
          </Badge>
        )}
        <Link href={requestHref(text, agent, roles)} className="text-accent hover:underline">
          Try in Routing
        </Link>
      </div>
    </>
  );
}

const COLUMNS: Column<ContestedRequest>[] = [
  {
    id: "text",
    header: "Request",
    className: "w-full max-w-0",
    csv: {
      Request: ({ text }) => text,
      "Example of": ({ example_of }) => example_of,
      Searches: ({ searches }) => searches,
      "Chose the other": ({ passed_over }) => passed_over,
    },
    cell: (request) => <Request {...request} />,
  },
  {
    id: "winner",
    header: "Wins now",
    align: "right",
    cell: ({ winner, winner_score, loser_score }) => (
      <>
        <div className="ml-auto max-w-28 truncate font-mono sm:max-w-52" title={winner}>
          {winner}
        </div>
        <div className="whitespace-nowrap text-muted text-xs">
          {winner_score.toFixed(2)} to {loser_score.toFixed(2)}
        </div>
      </>
    ),
  },
];

/** Open while the address names the pair by `id`. */
export function PairPanel({ id, pair }: { id: string; pair: OverlapDetail }): ReactNode {
  const [openId, setOpenId] = useQueryState("pair");
  const { several } = useTeams();
  const { a, b, agents, requests, distinct_requests } = pair;
  return (
    <SidePanel
      open={openId === id}
      onOpenChange={() => setOpenId(null)}
      title={`${a.name} and ${b.name}`}
      description={`They contest ${pluralize(distinct_requests, "request")}. Both are seen by ${agents.join(", ")}.`}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <RivalCard skill={a} other={b} />
        <RivalCard skill={b} other={a} />
      </div>
      <p className="text-muted">
        If they do different jobs, tell the one that should lose what it is not for. If they do the same job,
        merge them: you see the effect on routing first.
      </p>
      <DataTable
        label="Contested requests"
        rows={requests}
        rowKey={({ text, example_of, agent, roles }) => JSON.stringify([text, example_of, agent, roles])}
        columns={COLUMNS}
      />
      {distinct_requests > requests.length && (
        <p className="text-muted text-xs">
          These are the {requests.length} that matter most{several && ", of those that are your teams'"}.
        </p>
      )}
    </SidePanel>
  );
}
