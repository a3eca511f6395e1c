import type { ReactNode } from "react";
import { type Column, DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/components/ui/format";
import type { RoutingEffect } from "@/lib/insights/zombies/decide/preview-plan";
import { pluralize } from "@/lib/platform/pluralize";
import { shorten } from "@/lib/platform/shorten";

type Reroute = RoutingEffect["changes"][number];

function FirstResult({ name }: { name: string | null }): ReactNode {
  return name ? (
    <span className="wrap-anywhere font-mono text-xs">{name}</span>
  ) : (
    <span className="text-warning">Nothing</span>
  );
}

const COLUMNS: Column<Reroute>[] = [
  {
    id: "query",
    header: "Request",
    className: "w-1/2",
    cell: ({ query, agent, example_of }) => (
      <div className="wrap-anywhere">
        {shorten(query, 200)}
        <div className="text-muted text-xs">
          {agent ? `Searched by ${agent}` : `Example of ${example_of}`}
        </div>
      </div>
    ),
  },
  { id: "from", header: "Now", cell: ({ from }) => <FirstResult name={from} /> },
  { id: "to", header: "Afterwards", cell: ({ to }) => <FirstResult name={to} /> },
];

function summaryOf({ changed, checked, unchecked }: RoutingEffect): string {
  const known = pluralize(checked, "known request");
  if (checked === 0) return unchecked > 0 ? "" : "No known request is affected.";
  if (changed === 0) return `Of ${known}, none would find another skill first.`;
  return `Of ${known}, ${formatNumber(changed)} would find another skill first.`;
}

export function EffectOnRouting({ routing }: { routing: RoutingEffect }): ReactNode {
  const { changes, changed, unchecked } = routing;
  return (
    <>
      <p className="text-muted">
        {summaryOf(routing)}
        {changes.length < changed && ` The first ${formatNumber(changes.length)} are listed.`}
        {unchecked > 0 && ` ${pluralize(unchecked, "request")} could not be checked in time.`}
      </p>
      {changes.length > 0 && (
        <DataTable
          label="Requests that change"
          rows={changes}
          rowKey={({ query, from, to }) => `${from} ${to} ${query}`}
          columns={COLUMNS}
        />
      )}
    </>
  );
}
