"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { type Column, DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/components/ui/format";
import { LinkButton } from "@/components/ui/link-button";
import { Section } from "@/components/ui/section";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { WrongArgument } from "@/lib/insights/counts/wrong-arguments";
import { FigureLink } from "./figure-link";
import { NothingYet } from "./nothing-yet";
import { SAMPLE_COLUMN, sampleHref } from "./sample-column";
import type { Scope } from "./scope";

function Summary({ path, outcome, problem }: WrongArgument): ReactNode {
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2">
        <span className="wrap-anywhere font-medium font-mono">{path || "(all arguments)"}</span>{" "}
        <Badge tone={outcome === "refused" ? "danger" : "warning"}>{sentenceCase(outcome)}</Badge>
      </div>
      <div className="wrap-anywhere mt-0.5 line-clamp-3 text-muted text-xs">{problem}</div>
    </>
  );
}

const COLUMNS: Column<WrongArgument>[] = [
  {
    id: "path",
    header: "Argument",
    className: "w-full max-w-0",
    csv: {
      Argument: ({ path }) => path,
      Outcome: ({ outcome }) => outcome,
      Problem: ({ problem }) => problem,
    },
    cell: (fault) => <Summary {...fault} />,
  },
  {
    id: "calls",
    header: "Calls",
    align: "right",
    cell: (fault) => (
      <FigureLink href={sampleHref(fault)} title="The latest of them">
        {formatNumber(fault.calls)}
      </FigureLink>
    ),
  },
  SAMPLE_COLUMN,
];

export function ArgumentsSection({ scope, faults }: { scope: Scope; faults: WrongArgument[] }): ReactNode {
  return (
    <Section
      flush
      title="Arguments that models get wrong"
      description="A refused call failed. A repaired one went on with the value put right."
      actions={
        faults.length > 0 && (
          <LinkButton size="sm" href={`/skills/${scope.skill}?tab=schemas`} permission="skills:edit">
            Edit the input
          </LinkButton>
        )
      }
    >
      <DataTable
        flush
        label="Wrong arguments"
        rows={faults}
        rowKey={({ path, outcome, problem }) => JSON.stringify([path, outcome, problem])}
        columns={COLUMNS}
        empty={<NothingYet>No argument was refused or repaired in this range.</NothingYet>}
      />
    </Section>
  );
}
