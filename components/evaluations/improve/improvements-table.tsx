"use client";

import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { z } from "zod";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";
import { NameCell } from "@/components/ui/name-cell";
import { Time } from "@/components/ui/time";
import type { improvementHeadSchema } from "@/lib/authoring/improve/get-improvement";
import { ImprovementBadge } from "./improvement-badge";
import { STEP_LABELS } from "./steps";

type Row = z.output<typeof improvementHeadSchema>;

const COLUMNS: Column<Row>[] = [
  {
    id: "skill",
    header: "Skill",
    className: "w-full max-w-0",
    cell: ({ skill, summary, step }) => <NameCell name={skill} detail={summary ?? STEP_LABELS[step]} />,
  },
  { id: "status", header: "Result", cell: (row) => <ImprovementBadge {...row} /> },
  {
    id: "draft_version",
    header: "Saved as",
    hideBelow: "md",
    className: "whitespace-nowrap",
    cell: ({ draft_version }) => draft_version ?? "–",
  },
  {
    id: "agent",
    header: "Agent",
    hideBelow: "lg",
    className: "max-w-48 truncate",
    cell: ({ agent }) => agent,
  },
  {
    id: "started_at",
    header: "Started",
    align: "right",
    hideBelow: "lg",
    className: "min-w-32 text-muted",
    cell: ({ started_at }) => <Time value={started_at} />,
  },
];

export function ImprovementsTable({ rows }: { rows: Row[] }): ReactNode {
  return (
    <DataTable
      label="Improvements"
      rows={rows}
      rowKey={({ id }) => id}
      rowHref={({ id }) => `/evaluations/improvements/${id}`}
      columns={COLUMNS}
      empty={
        <EmptyState
          icon={<Sparkles />}
          title="No improvements yet"
          description="Press Improve on a skill, and a model looks for a wording that gets it chosen more often when it is right. The result is a draft."
          action={<LinkButton href="/health/quality">Pick a skill</LinkButton>}
        />
      }
    />
  );
}
