import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";

export type LocalHour = { at: string; label: string };

/** The date on the wall of `timeZone`, as YYYY-MM-DD. */
export function localDate(time: Date | number, timeZone: string): string {
  return new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short" }).format(time);
}

/**
 * The whole hours of UTC that fall on a local date. There are 23 or 25 when the clocks change, and a repeated
 * hour is told apart by its offset. Empty for a date that does not exist.
 */
export function localHours(date: string, timeZone: string): LocalHour[] {
  const midnight = Date.parse(date);
  if (Number.isNaN(midnight)) return [];
  const clock = { timeZone, hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  const plain = new Intl.DateTimeFormat("en", clock);
  const withOffset = new Intl.DateTimeFormat("en", { ...clock, timeZoneName: "shortOffset" });
  const nearby = Array.from({ length: 72 }, (_, hour) => midnight - DAY_MS + hour * HOUR_MS);
  const hours = nearby.filter((ms) => localDate(ms, timeZone) === date);
  const labels = hours.map((ms) => plain.format(ms));
  return hours.map((ms) => {
    const label = plain.format(ms);
    const repeats = labels.indexOf(label) !== labels.lastIndexOf(label);
    return { at: new Date(ms).toISOString(), label: repeats ? withOffset.format(ms) : label };
  });
}
