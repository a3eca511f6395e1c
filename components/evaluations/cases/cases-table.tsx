"use client";

import { ListChecks, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { decideCasesAction } from "@/app/(console)/evaluations/cases/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { IconButton } from "@/components/ui/icon-button";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { StoredCase } from "@/lib/evaluations/cases/case-store";
import { pluralize } from "@/lib/platform/pluralize";
import { CaseDialog } from "./case-dialog";
import { Expected, ModelLabelled, ORIGIN_LABELS } from "./case-labels";

function Request(row: StoredCase): ReactNode {
  const { request, origin, messages, model_labelled } = row;
  return (
    <>
      <div className="wrap-anywhere line-clamp-3">{request}</div>
      <div className="wrap-anywhere text-muted md:hidden">
        <Expected {...row} />
      </div>
      <div className="mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
        {ORIGIN_LABELS[origin]}
        {messages.length > 0 && ` · after ${pluralize(messages.length, "message")}`}
        {model_labelled && <ModelLabelled />}
      </div>
    </>
  );
}

const COLUMNS: Column<StoredCase>[] = [
  { id: "request", header: "Request", className: "w-full max-w-0", cell: (row) => <Request {...row} /> },
  {
    id: "skill",
    header: "Right answer",
    hideBelow: "md",
    className: "wrap-anywhere min-w-64 text-muted",
    cell: (row) => <Expected {...row} />,
  },
  {
    id: "created_at",
    header: "Added",
    align: "right",
    hideBelow: "lg",
    className: "min-w-32 text-muted",
    cell: ({ created_at }) => <Time value={created_at} />,
  },
];

export function CasesTable({ rows, filtered }: { rows: StoredCase[]; filtered: boolean }): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const [corrected, setCorrected] = useState<StoredCase>();
  const [isDeleting, setDeleting] = useState(false);
  // A tick on another page, or behind a filter, must not be acted on unseen.
  const selected = rows.filter(({ id }) => ticked.includes(id));
  const ids = selected.map(({ id }) => id);
  function done(): void {
    setTicked([]);
    setDeleting(false);
  }
  const confirm = useAction(decideCasesAction, {
    success: ({ count }) => `Confirmed ${pluralize(count, "case")}.`,
    onSuccess: done,
  });
  const remove = useAction(decideCasesAction, {
    success: ({ count }) => `Deleted ${pluralize(count, "case")}.`,
    onSuccess: done,
  });
  const correct: Column<StoredCase> = {
    id: "correct",
    header: "Correct",
    hideHeader: true,
    cell: (row) => (
      <IconButton
        size="sm"
        label="Correct"
        icon={<Pencil />}
        permission="skills:edit"
        onClick={() => setCorrected(row)}
      />
    ),
  };
  return (
    <>
      {rows.length > 0 && (
        <div className="flex flex-wrap items-center gap-2">
          <Button
            size="sm"
            permission="skills:edit"
            pending={confirm.pending}
            disabledReason={
              !selected.some((row) => row.model_labelled) && "Select model-labelled cases first."
            }
            onClick={() => confirm.run({ ids, decision: "confirm" })}
          >
            Confirm
          </Button>
          <Button
            size="sm"
            permission="skills:edit"
            disabledReason={ids.length === 0 && "Select cases first."}
            onClick={() => setDeleting(true)}
          >
            Delete
          </Button>
          <span role="status" className="text-muted text-xs">
            {ids.length > 0 && `${ids.length} selected`}
          </span>
        </div>
      )}
      <DataTable
        label="Cases"
        rows={rows}
        rowKey={({ id }) => id}
        columns={[...COLUMNS, correct]}
        selection={{ selected: ids, onChange: setTicked }}
        empty={
          <EmptyState
            icon={<ListChecks />}
            title={filtered ? "No cases match" : "No stored cases yet"}
            description={
              filtered
                ? "Clear the filters to see them all."
                : "A case is a request and the skill that it needs. Add one here, or from a call or a playground turn."
            }
          />
        }
      />
      {corrected && <CaseDialog stored={corrected} onClose={() => setCorrected(undefined)} />}
      <ConfirmDialog
        open={isDeleting}
        onOpenChange={setDeleting}
        title={`Delete ${pluralize(ids.length, "case")}?`}
        description="Evaluations that have started keep their own copy."
        confirmLabel="Delete"
        pending={remove.pending}
        onConfirm={() => remove.run({ ids, decision: "delete" })}
      />
    </>
  );
}
