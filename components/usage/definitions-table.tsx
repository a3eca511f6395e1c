"use client";

import type { ReactNode } from "react";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatNumber } from "@/components/ui/format";
import { NameCell } from "@/components/ui/name-cell";
import type { DefinitionCost } from "@/lib/insights/usage/list-definition-costs";
import { formatCost } from "./format-cost";

const COLUMNS: Column<DefinitionCost>[] = [
  {
    id: "name",
    header: "Skill",
    className: "w-full max-w-0",
    cell: ({ name }) => <NameCell name={name} href={`/skills/${name}/quality`} />,
  },
  {
    id: "requests",
    header: "Offered",
    align: "right",
    hideBelow: "sm",
    cell: ({ requests }) => formatNumber(requests),
  },
  {
    id: "called",
    header: "Called",
    align: "right",
    hideBelow: "sm",
    cell: ({ called }) => formatNumber(called),
  },
  {
    id: "each",
    header: "Tokens an offer",
    align: "right",
    hideBelow: "md",
    className: "whitespace-nowrap",
    cell: ({ input_tokens, requests }) => formatNumber(Math.round(input_tokens / requests)),
  },
  {
    id: "input_tokens",
    header: "Input",
    align: "right",
    cell: ({ input_tokens }) => formatNumber(input_tokens),
  },
  {
    id: "cost",
    header: "Cost",
    align: "right",
    className: "whitespace-nowrap font-medium",
    cell: formatCost,
  },
];

export function DefinitionsTable({ items }: { items: DefinitionCost[] }): ReactNode {
  return (
    <DataTable
      flush
      label="Cost of definitions"
      rows={items}
      rowKey={({ name }) => name}
      columns={COLUMNS}
      empty={
        <EmptyState
          title="No skill was offered in this range"
          description="Chat and the playground count here. Skillyard cannot see what a client sends to a model of its own."
        />
      }
    />
  );
}
