"use client";

import type { ReactNode } from "react";
import { type Column, DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { ListedEvaluation } from "@/lib/evaluations/list-evaluations";
import { pluralize } from "@/lib/platform/pluralize";
import { EvaluationBadge } from "./evaluation-badge";
import { formatNames, formatScores, formatSpent } from "./figures";

function casesIn({ progress: { done, total } }: ListedEvaluation): string {
  return (done < total ? `${formatNumber(done)} of ` : "") + pluralize(total, "case");
}

const COLUMNS: Column<ListedEvaluation>[] = [
  {
    id: "skills",
    header: "Evaluation",
    className: "w-full max-w-0",
    cell: (row) => (
      <>
        <div className="truncate font-medium">{formatNames(row.skills) || "All skills"}</div>
        <div className="truncate text-muted text-xs">
          {casesIn(row)} · {row.agent} · {row.rollout_id ? "for a rollout" : row.started_by}
        </div>
      </>
    ),
  },
  { id: "status", header: "Result", cell: (row) => <EvaluationBadge {...row} /> },
  {
    id: "right",
    header: "Right runs",
    align: "right",
    hideBelow: "sm",
    className: "whitespace-nowrap",
    cell: ({ result }) => (result?.candidate.total ? formatScores(result) : "–"),
  },
  { id: "cost", header: "Cost", align: "right", hideBelow: "md", cell: ({ usage }) => formatSpent(usage) },
  {
    id: "started_at",
    header: "Started",
    align: "right",
    hideBelow: "lg",
    className: "min-w-32 text-muted",
    cell: ({ started_at }) => <Time value={started_at} />,
  },
];

export function EvaluationsTable({ rows, empty }: { rows: ListedEvaluation[]; empty: ReactNode }): ReactNode {
  return (
    <DataTable
      label="Evaluations"
      rows={rows}
      rowKey={({ id }) => id}
      rowHref={({ id }) => `/evaluations/${id}`}
      columns={COLUMNS}
      empty={empty}
    />
  );
}
