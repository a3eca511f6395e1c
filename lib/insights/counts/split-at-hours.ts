import { HOUR_MS, startOfHour, type TimeRange } from "@/lib/platform/time-range";

type Split = { wholeHours?: TimeRange; edges: Required<TimeRange>[] };

/** The whole hours of a range, which the rollups can answer, and what is left over at either end. */
export function splitAtHours({ from, to }: TimeRange): Split {
  const first = from && new Date(Math.ceil(from.getTime() / HOUR_MS) * HOUR_MS);
  const last = to && startOfHour(to);
  if (from && to && first && last && first >= last) return { edges: [{ from, to }] };
  const edges = [];
  if (from && first && from < first) edges.push({ from, to: first });
  if (to && last && last < to) edges.push({ from: last, to });
  return { wholeHours: { from: first, to: last }, edges };
}
