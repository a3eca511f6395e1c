import { Toolbar } from "radix-ui";
import { type ReactNode, useState } from "react";
import { SeriesKey } from "./series-key";

type Line = { name: string; color?: string; text: string };
type Slot<Period> = { period: Period; title: string; lines: Line[]; notes: string[] };
type Props<Period> = { label: string; slots: Slot<Period>[]; onOpen: (period: Period) => void };

/** A real button over each bar, as tall as the chart, so that a pointer, a finger and the arrow keys all reach it. */
export function SlotButtons<Period extends { from: string }>({
  label,
  slots,
  onOpen,
}: Props<Period>): ReactNode {
  const [active, setActive] = useState<number>();
  const shown = active === undefined ? undefined : slots[active];
  const across = (100 * (active ?? 0)) / slots.length;

  return (
    <>
      <Toolbar.Root
        aria-label={label}
        className="absolute inset-0 flex"
        onPointerLeave={() => setActive(undefined)}
        onBlur={() => setActive(undefined)}
      >
        {slots.map(({ period, title, lines, notes }, index) => (
          <Toolbar.Button
            key={period.from}
            aria-label={`${title}: ${[...lines.map(({ name, text }) => `${name} ${text}`), ...notes].join(", ")}`}
            className="-outline-offset-2 min-w-0 flex-1 cursor-pointer rounded-sm hover:bg-fg/5"
            onPointerEnter={() => setActive(index)}
            onFocus={() => setActive(index)}
            onClick={() => onOpen(period)}
          />
        ))}
      </Toolbar.Root>
      {shown && (
        <div
          aria-hidden
          className="pointer-events-none absolute top-0 z-10 w-max max-w-52 rounded-lg border bg-surface px-3 py-2 text-xs shadow-lg"
          style={
            across < 50
              ? { left: `min(${across + 100 / slots.length}% + 4px, 100% - 13rem)` }
              : { right: `min(${100 - across}% + 4px, 100% - 11rem)` }
          }
        >
          <p className="mb-1 font-medium">{shown.title}</p>
          {shown.lines.map(({ name, color, text }) => (
            <p key={name} className="flex justify-between gap-4 whitespace-nowrap tabular-nums">
              <SeriesKey name={name} color={color} /> {text}
            </p>
          ))}
          {shown.notes.length > 0 && <p className="mt-1 line-clamp-3 font-mono">{shown.notes.join(", ")}</p>}
        </div>
      )}
    </>
  );
}
