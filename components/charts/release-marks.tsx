import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Period } from "@/lib/insights/overview/get-call-series";

export type Mark = { at: string; label: string };

/** A label needs about this share of the chart's width to itself. */
const LABEL_ROOM = 0.2;

export function marksIn({ from, to }: Period, marks: Mark[]): Mark[] {
  return marks.filter(({ at }) => Date.parse(at) >= Date.parse(from) && Date.parse(at) < Date.parse(to));
}

/** A line for each mark. Of several close together only the last is labelled, and a bar's tooltip names all. */
export function ReleaseMarks({ marks, series }: { marks: Mark[]; series: Period[] }): ReactNode {
  const placed = series
    .flatMap((period, index) => {
      const [from, to] = [Date.parse(period.from), Date.parse(period.to)];
      return marksIn(period, marks).map((mark) => ({
        ...mark,
        across: (index + (Date.parse(mark.at) - from) / (to - from)) / series.length,
      }));
    })
    .sort((one, other) => one.across - other.across);
  return placed.map(({ at, label, across }, index) => (
    <div
      key={at + label}
      className="pointer-events-none absolute inset-y-0 border-fg/50 border-l"
      style={{ left: `${100 * across}%` }}
    >
      {(placed[index + 1]?.across ?? Number.POSITIVE_INFINITY) - across > LABEL_ROOM && (
        <span
          className={cn(
            "absolute bottom-full max-w-24 truncate font-mono text-[10px] text-muted leading-4",
            across > 0.9 ? "right-0" : "-translate-x-1/2",
          )}
        >
          {label}
        </span>
      )}
    </div>
  ));
}
