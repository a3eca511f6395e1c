"use client";

import { SearchCheck } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { SkillLink } from "@/components/skills/skill-link";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatNumber } from "@/components/ui/format";
import { LinkButton } from "@/components/ui/link-button";
import { Time } from "@/components/ui/time";
import { useHref } from "@/components/ui/use-href";
import type { DemandGroup } from "@/lib/insights/demand/describe-group";

function Requests({ samples: [first, ...others], distinct_requests, blocked }: DemandGroup): ReactNode {
  const unlisted = distinct_requests - 1 - others.length;
  return (
    <>
      <div className="wrap-anywhere line-clamp-2 font-medium">{first}</div>
      {others.map((sample) => (
        <div key={sample} className="truncate text-muted text-xs">
          {sample}
        </div>
      ))}
      {unlisted > 0 && <div className="text-muted text-xs">and {formatNumber(unlisted)} more</div>}
      {blocked && (
        <Badge tone="warning" className="mt-1 md:hidden">
          No access
        </Badge>
      )}
    </>
  );
}

function Cause({ blocked }: DemandGroup): ReactNode {
  if (!blocked) return <Badge>No skill fits</Badge>;
  return (
    <div className="flex flex-col items-start gap-1">
      <Badge tone="warning">{blocked.reason === "not_granted" ? "Not granted" : "Needs a role"}</Badge>
      <SkillLink name={blocked.skill} className="max-w-44 truncate text-xs" />
    </div>
  );
}

const COLUMNS: Column<DemandGroup>[] = [
  {
    id: "samples",
    header: "Requests",
    className: "w-full max-w-0",
    cell: (group) => <Requests {...group} />,
  },
  {
    id: "kind",
    header: "Why",
    hideBelow: "md",
    className: "min-w-36",
    cell: (group) => <Cause {...group} />,
  },
  {
    id: "agents",
    header: "Agents",
    hideBelow: "lg",
    cell: ({ agents }) => (
      <div className="w-40 truncate" title={agents.join(", ")}>
        {agents.join(", ")}
      </div>
    ),
  },
  { id: "searches", header: "Searches", align: "right", cell: ({ searches }) => formatNumber(searches) },
  {
    id: "last_seen",
    header: "Last seen",
    align: "right",
    hideBelow: "sm",
    className: "min-w-32 text-muted",
    cell: ({ last_seen }) => <Time value={last_seen} />,
  },
];

type Props = { groups: DemandGroup[]; activeId: string | undefined; filtered: boolean; updating: boolean };

function Empty({ filtered, updating }: Props): ReactNode {
  if (updating)
    return <EmptyState title="Grouping the searches…" description="They show here when it is done." />;
  if (filtered)
    return <EmptyState title="No groups match" description="Clear the filters to see the rest." />;
  return (
    <EmptyState
      icon={<SearchCheck />}
      title="No unmet demand"
      description="When agents search for something that no skill does, their requests gather here, ready to become a skill."
      action={<LinkButton href="/routing/searches">See all searches</LinkButton>}
    />
  );
}

export function DemandTable(props: Props): ReactNode {
  const href = useHref();
  const params = useSearchParams();
  return (
    <DataTable
      label="Unmet demand"
      rows={props.groups}
      rowKey={({ id }) => id}
      rowHref={({ id }) => href({ group: id })}
      activeKey={params.get("group") && props.activeId}
      columns={COLUMNS}
      empty={<Empty {...props} />}
    />
  );
}
