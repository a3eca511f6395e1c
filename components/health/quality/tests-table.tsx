"use client";

import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { retestSkillAction } from "@/app/(console)/skills/[name]/quality/actions";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { type Column, DataTable } from "@/components/ui/data-table";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { TestOutcome } from "@/lib/insights/quality/scores/score-correctness";

type Row = TestOutcome & { position: number };

const OUTCOMES = {
  passed: <Badge tone="success">Passed</Badge>,
  failed: <Badge tone="danger">Failed</Badge>,
  not_run: <Badge>Not run</Badge>,
};

const COLUMNS: Column<Row>[] = [
  {
    id: "name",
    header: "Test",
    className: "w-full",
    csv: { Test: ({ name }) => name, Message: ({ message }) => message },
    cell: ({ name, message }) => (
      <div className="wrap-anywhere">
        {name}
        {message && <p className="text-muted text-xs">{message}</p>}
      </div>
    ),
  },
  { id: "outcome", header: "Outcome", className: "min-w-24", cell: ({ outcome }) => OUTCOMES[outcome] },
  {
    id: "ran_at",
    header: "Ran",
    align: "right",
    hideBelow: "sm",
    className: "min-w-32 text-muted",
    cell: ({ ran_at }) => <Time value={ran_at} />,
  },
];

export function TestsTable({ name, tests }: { name: string; tests: TestOutcome[] }): ReactNode {
  const retest = useAction(retestSkillAction, { success: "The tests have run." });
  if (tests.length === 0) return null;
  return (
    <>
      <DataTable
        label="Tests"
        rows={tests.map((test, position) => ({ ...test, position }))}
        rowKey={({ position }) => String(position)}
        columns={COLUMNS}
      />
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Button
          size="sm"
          icon={<Play />}
          permission="skills:run"
          pending={retest.pending}
          onClick={() => retest.run({ name })}
        >
          Run tests
        </Button>
        <p className="text-muted text-xs">Reads are real. Writes are captured, and never sent.</p>
      </div>
    </>
  );
}
