"use client";

import { Split } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatNumber } from "@/components/ui/format";
import { LinkButton } from "@/components/ui/link-button";
import { useHref } from "@/components/ui/use-href";
import type { OverlapPair } from "@/lib/insights/overlap/describe-pair";

function count(value: number): ReactNode {
  return value > 0 ? formatNumber(value) : <span className="text-muted">0</span>;
}

const COLUMNS: Column<OverlapPair>[] = [
  {
    id: "id",
    header: "Skills",
    className: "w-full max-w-0",
    cell: ({ a, b, sample }) => (
      <>
        <div className="wrap-anywhere">
          <span className="font-mono">{a.name}</span> <span className="text-muted">and</span>{" "}
          <span className="font-mono">{b.name}</span>
        </div>
        <div className="truncate text-muted text-xs">{sample}</div>
      </>
    ),
  },
  {
    id: "wins",
    header: "Wins",
    align: "right",
    hideBelow: "lg",
    className: "whitespace-nowrap",
    cell: ({ a, b }) => `${formatNumber(a.wins)} : ${formatNumber(b.wins)}`,
  },
  {
    id: "passed_over",
    header: "Chose the other",
    align: "right",
    hideBelow: "md",
    className: "whitespace-nowrap",
    cell: ({ passed_over }) =>
      passed_over > 0 ? <Badge tone="warning">{count(passed_over)}</Badge> : count(0),
  },
  { id: "searches", header: "Searches", align: "right", cell: ({ searches }) => count(searches) },
  {
    id: "examples",
    header: "Examples",
    align: "right",
    hideBelow: "sm",
    cell: ({ examples }) => count(examples),
  },
];

type Props = {
  pairs: OverlapPair[];
  activeId: string | undefined;
  filtered: boolean;
  updating: boolean;
  hasAgents: boolean;
};

function Empty({ filtered, updating, hasAgents }: Props): ReactNode {
  if (updating)
    return <EmptyState title="Comparing the skills…" description="Pairs show here when it is done." />;
  if (filtered) return <EmptyState title="No pairs match" description="Clear the filters to see the rest." />;
  return (
    <EmptyState
      icon={<Split />}
      title="No skills compete"
      description="A pair shows here when an agent can see both, and both fit one of its searches or one of their own trigger examples."
      action={
        hasAgents ? (
          <LinkButton href="/routing">Try a request</LinkButton>
        ) : (
          <LinkButton href="/agents">Create an agent</LinkButton>
        )
      }
    />
  );
}

export function OverlapTable(props: Props): ReactNode {
  const href = useHref();
  const params = useSearchParams();
  return (
    <DataTable
      label="Overlapping skills"
      rows={props.pairs}
      rowKey={({ id }) => id}
      rowHref={({ id }) => href({ pair: id })}
      activeKey={params.get("pair") && props.activeId}
      columns={COLUMNS}
      empty={<Empty {...props} />}
    />
  );
}
