"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import type { Span } from "@/lib/calls/call";
import { WaterfallRow } from "./waterfall-row";

const FIRST_ROWS = 100;

type Row = { key: string; span: Span; depth: number };

function rowsOf(spans: Span[], depth: number, parentKey: string): Row[] {
  return spans.flatMap((span, index) => {
    const key = `${parentKey}/${index}`;
    return [{ key, span, depth }, ...rowsOf(span.children ?? [], depth + 1, key)];
  });
}

/** Where a step's error arose: the step itself, or else the last failure below it, however deep. */
function origin(span: Span | undefined): Span | undefined {
  if (span?.status !== "failed") return span;
  const below = span.children?.findLast(({ status }) => status === "failed");
  return below && below.error?.kind === span.error?.kind ? origin(below) : span;
}

type Props = {
  spans: Span[];
  /** The id of a top-level step, to be open and in view. */
  step?: string;
};

/** Steps on one time line, with their attempts, fallbacks, requests and nested skills below them. */
export function Waterfall({ spans, step }: Props): ReactNode {
  const rows = rowsOf(spans, 0, "");
  const spotlit = origin(spans.find(({ id }) => id === step));
  const [showsAll, setShowsAll] = useState(rows.findIndex(({ span }) => span === spotlit) >= FIRST_ROWS);
  if (rows.length === 0) return <p className="text-muted">No step ran.</p>;
  const totalMs = Math.max(...rows.map(({ span }) => span.started_ms + span.duration_ms)) || 1;
  const shown = showsAll ? rows : rows.slice(0, FIRST_ROWS);
  return (
    <div className="@container relative overflow-hidden rounded-lg border bg-surface">
      <ol aria-label="Steps">
        {shown.map(({ key, ...row }) => (
          <WaterfallRow key={key} {...row} totalMs={totalMs} spotlit={row.span === spotlit} />
        ))}
      </ol>
      {shown.length < rows.length && (
        <div className="border-t p-2 text-center">
          <Button size="sm" variant="ghost" onClick={() => setShowsAll(true)}>
            Show all {formatNumber(rows.length)}
          </Button>
        </div>
      )}
    </div>
  );
}
