import type { ReactNode } from "react";

/** A series' swatch and name. With no colour, it is the dashed line of the period before. */
export function SeriesKey({ name, color }: { name: string; color?: string }): ReactNode {
  return (
    <span className="flex items-center gap-1.5 whitespace-nowrap text-muted">
      {color ? (
        <span className="size-2 rounded-full" style={{ background: color }} />
      ) : (
        <span className="w-2.5 border-chart-5 border-t border-dashed" />
      )}
      {name}
    </span>
  );
}
