"use client";

import type { ReactNode } from "react";
import { type Column, DataTable } from "@/components/ui/data-table";
import { Time } from "@/components/ui/time";
import type { RolloutSummary } from "@/lib/releases/views/list-rollouts";
import { MODES } from "./modes";
import { rolloutHref } from "./rollout-href";
import { StateBadge } from "./state-badge";

function standing({ state, summary, watched_until, needs_review }: RolloutSummary): string {
  if (watched_until && needs_review)
    return "Its results differ from the old version's. Accept that, or roll back.";
  if (watched_until) return "The end of its watch. If it turns out worse, it is rolled back.";
  return state === "ready" ? "It has passed the gate. Promote it when you like." : summary;
}

function columnsFor(isHistory: boolean): Column<RolloutSummary>[] {
  return [
    {
      id: "skill",
      header: "Skill",
      className: "sm:w-1/4",
      cell: (row) => (
        <div className="wrap-anywhere py-1.5">
          <p className="font-medium font-mono">{row.skill}</p>
          <p className="text-muted text-xs tabular-nums">
            {row.base_version ?? "New"} → {row.version} · {MODES[row.mode].label}
          </p>
          <p className="mt-1 text-xs sm:hidden">{standing(row)}</p>
        </div>
      ),
    },
    {
      id: "state",
      header: "State",
      className: "w-40",
      cell: ({ state, watched_until, needs_review }) => (
        <StateBadge state={state} isWatched={watched_until !== null} needsReview={needs_review} />
      ),
    },
    {
      id: "summary",
      header: isHistory ? "Why" : "Waiting for",
      hideBelow: "sm",
      cell: (row) => <p className="wrap-anywhere py-1.5">{standing(row)}</p>,
    },
    {
      id: "end",
      header: isHistory ? "Ended" : "Expected to end",
      hideBelow: "lg",
      className: "w-40 text-muted",
      cell: ({ state, watched_until, ended_at, expected_finish }) =>
        state === "needs_review" || state === "ready" ? (
          "When you decide"
        ) : (
          <Time value={watched_until ?? ended_at ?? expected_finish} fallback="Not known yet" />
        ),
    },
  ];
}

const [UNDER_WAY, HISTORY] = [columnsFor(false), columnsFor(true)];

type Props = { rollouts: RolloutSummary[]; isHistory?: boolean; empty: ReactNode };

export function RolloutsTable({ rollouts, isHistory, empty }: Props): ReactNode {
  return (
    <DataTable
      label={isHistory ? "History" : "Under way"}
      rows={rollouts}
      rowKey={({ id }) => id}
      rowHref={rolloutHref}
      columns={isHistory ? HISTORY : UNDER_WAY}
      empty={empty}
    />
  );
}
