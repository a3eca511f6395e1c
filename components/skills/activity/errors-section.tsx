"use client";

import type { ReactNode } from "react";
import { KIND_COLORS } from "@/components/charts/error-kinds";
import { SeriesKey } from "@/components/charts/series-key";
import { type Column, DataTable } from "@/components/ui/data-table";
import { formatNumber, formatPercent } from "@/components/ui/format";
import { Section } from "@/components/ui/section";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { Cause } from "@/lib/insights/counts/error-causes";
import { pluralize } from "@/lib/platform/pluralize";
import { FigureLink } from "./figure-link";
import { NothingYet } from "./nothing-yet";
import { SAMPLE_COLUMN } from "./sample-column";
import { type Scope, scopedCallsHref } from "./scope";

type Props = { scope: Scope; causes: Cause[]; failures: number };

function Summary({ kind, step, message }: Cause): ReactNode {
  return (
    <>
      <div className="wrap-anywhere line-clamp-3">{message}</div>
      <div className="mt-0.5 flex flex-wrap items-center gap-x-3 text-muted text-xs">
        <SeriesKey name={sentenceCase(kind)} color={KIND_COLORS[kind]} />{" "}
        {step !== null && (
          <span className="wrap-anywhere">
            Step <span className="font-mono">{step}</span>
          </span>
        )}
      </div>
    </>
  );
}

export function ErrorsSection({ scope, causes, failures }: Props): ReactNode {
  const unlisted = causes.reduce((left, { calls }) => left - calls, failures);
  const columns: Column<Cause>[] = [
    {
      id: "message",
      header: "Cause",
      className: "w-full max-w-0",
      csv: { Cause: ({ message }) => message, Kind: ({ kind }) => kind, Step: ({ step }) => step },
      cell: (cause) => <Summary {...cause} />,
    },
    {
      id: "calls",
      header: "Calls",
      align: "right",
      cell: ({ calls, kind }) => (
        <FigureLink
          href={scopedCallsHref(scope, { status: "failed", error_kind: kind })}
          title="This skill's failures of this kind"
        >
          {formatNumber(calls)}
        </FigureLink>
      ),
    },
    {
      id: "share",
      header: "Of failures",
      align: "right",
      hideBelow: "sm",
      className: "whitespace-nowrap text-muted",
      csv: ({ calls }) => calls / Math.max(failures, calls),
      cell: ({ calls }) => formatPercent(calls / Math.max(failures, calls)),
    },
    SAMPLE_COLUMN,
  ];
  return (
    <Section
      flush
      title="Errors by cause"
      description="Failures with the same kind, step and message, whatever the values in it."
      actions={
        unlisted > 0 && (
          <FigureLink href={scopedCallsHref(scope, { status: "failed" })}>
            {pluralize(unlisted, "more failure")} with rarer causes
          </FigureLink>
        )
      }
    >
      <DataTable
        flush
        label="Errors by cause"
        rows={causes}
        rowKey={({ kind, step, message }) => JSON.stringify([kind, step, message])}
        columns={columns}
        empty={<NothingYet>No call failed in this range.</NothingYet>}
      />
    </Section>
  );
}
