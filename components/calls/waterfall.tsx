"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import type { Span } from "@/lib/calls/call";
import { failureOrigin } from "./failure-origin";
import { WaterfallRow } from "./waterfall-row";

const FIRST_ROWS = 100;

type Row = { key: string; span: Span; depth: number };

function rowsOf(spans: Span[], depth: number, parentKey: string): Row[] {
  return spans.flatMap((span, index) => {
    const key = `${parentKey}/${index}`;
    return [{ key, span, depth }, ...rowsOf(span.children ?? [], depth + 1, key)];
  });
}

type Props = {
  spans: Span[];
  /** The id of a top-level step, to be open and in view. */
  step?: string;
};

/** Steps on one time line, with their attempts, fallbacks, requests and nested skills below them. */
export function Waterfall({ spans, step }: Props): ReactNode {
  const rows = rowsOf(spans, 0, "");
  const named = spans.find(({ id }) => id === step);
  const spotlit = named && failureOrigin(named);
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
