import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Column } from "@/components/ui/data-table";
import { NameCell } from "@/components/ui/name-cell";
import { Time } from "@/components/ui/time";
import type { QueuedZombie } from "@/lib/insights/zombies/list-zombies";
import { shorten } from "@/lib/platform/shorten";
import { describeLikeness, isAlike } from "./likeness";
import { evidenceOf, ReasonBadge } from "./reasons";

function TwoLines({ name, detail }: { name?: string; detail?: string }): ReactNode {
  if (!name) return <span className="text-muted">None</span>;
  return (
    <div className="max-w-40">
      <div className="truncate font-mono text-xs" title={name}>
        {name}
      </div>
      <div className="truncate text-muted text-xs">{detail}</div>
    </div>
  );
}

export const NEEDS = { calls: "calls it", depends_on: "depends on it", redirects: "redirects to it" };

const SHARED: Column<QueuedZombie>[] = [
  {
    id: "name",
    header: "Skill",
    sortable: true,
    className: "w-full min-w-40 max-w-0",
    cell: ({ name, description, is_new, reason }) => (
      <>
        <NameCell
          name={name}
          detail={shorten(description, 200)}
          badge={
            is_new && (
              <Badge tone="accent" className="shrink-0">
                New
              </Badge>
            )
          }
        />
        <div className="mt-1 md:hidden">
          <ReasonBadge reason={reason} />
        </div>
      </>
    ),
  },
  {
    id: "reason",
    header: "Why",
    hideBelow: "md",
    cell: (zombie) => (
      <div className="w-60">
        <ReasonBadge reason={zombie.reason} />
        <div className="mt-0.5 truncate text-muted text-xs" title={evidenceOf(zombie)}>
          {evidenceOf(zombie)}
        </div>
      </div>
    ),
  },
  {
    id: "look_alike",
    header: "Look-alike",
    hideBelow: "lg",
    cell: ({ look_alike }) =>
      isAlike(look_alike) ? (
        <TwoLines name={look_alike.name} detail={describeLikeness(look_alike)} />
      ) : (
        <TwoLines />
      ),
  },
  {
    id: "dependants",
    header: "Dependants",
    hideBelow: "xl",
    cell: ({ dependants: [first, ...more] }) => (
      <TwoLines
        name={first?.name}
        detail={more.length > 0 ? `and ${more.length} more` : first && NEEDS[first.how]}
      />
    ),
  },
  {
    id: "owner",
    header: "Owner",
    sortable: true,
    hideBelow: "xl",
    cell: ({ owner }) => (
      <div className="max-w-28 truncate text-muted" title={owner}>
        {owner || "–"}
      </div>
    ),
  },
];

const TIME_COLUMN = { align: "right", hideBelow: "sm", className: "text-muted" } as const;

export const REVIEW_COLUMNS: Column<QueuedZombie>[] = [
  ...SHARED,
  {
    id: "since",
    header: "Since",
    sortable: "desc",
    ...TIME_COLUMN,
    cell: ({ since }) => <Time value={since} />,
  },
];

export const KEPT_COLUMNS: Column<QueuedZombie>[] = [
  ...SHARED,
  { id: "until", header: "Returns", ...TIME_COLUMN, cell: ({ kept }) => <Time value={kept?.until} /> },
];
