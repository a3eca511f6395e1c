"use client";

import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/components/ui/format";
import type { ExposedStep, Safeguard } from "@/lib/insights/quality/scores/score-recoverability";

const SAFEGUARDS: Record<Safeguard, { has: string; lacks: string }> = {
  timeout: { has: "Timeout", lacks: "No timeout" },
  retry: { has: "Retry", lacks: "No retry" },
  fallback: { has: "Fallback", lacks: "No fallback" },
  sent_once: { has: "Acts once", lacks: "May act twice" },
};

function labelOf({ name, in_place }: ExposedStep["safeguards"][number]): string {
  return SAFEGUARDS[name][in_place ? "has" : "lacks"];
}

function ending(id: keyof ExposedStep["endings"], header: string): Column<ExposedStep> {
  return {
    id,
    header,
    align: "right",
    hideBelow: id === "failed" ? undefined : "md",
    csv: ({ endings }) => endings[id],
    cell: ({ endings }) => (
      <span className={endings[id] ? "" : "text-muted"}>{formatNumber(endings[id])}</span>
    ),
  };
}

const COLUMNS: Column<ExposedStep>[] = [
  {
    id: "step",
    header: "Step",
    cell: ({ step, action, writes }) => (
      <>
        <div className="wrap-anywhere font-mono">{step}</div>
        <div className="text-muted text-xs">
          {action}, {writes ? "writes" : "reads"}
        </div>
      </>
    ),
  },
  {
    id: "safeguards",
    header: "Safeguards",
    csv: ({ safeguards }) => safeguards.map(labelOf).join(", "),
    cell: ({ safeguards }) => (
      <div className="flex flex-wrap gap-1">
        {safeguards.map((safeguard) => (
          <Badge key={safeguard.name} tone={safeguard.in_place ? "success" : "warning"}>
            {safeguard.in_place ? <Check /> : <X />}
            {labelOf(safeguard)}
          </Badge>
        ))}
      </div>
    ),
  },
  ending("retried", "Saved by a retry"),
  ending("fell_back", "Fell back"),
  ending("tolerated", "Tolerated"),
  ending("failed", "Failed the call"),
];

export function StepsTable({ steps }: { steps: ExposedStep[] }): ReactNode {
  return (
    <DataTable label="Steps that reach outside" rows={steps} rowKey={({ step }) => step} columns={COLUMNS} />
  );
}
