import { endOfHour, HOUR_MS, type Slot } from "@/lib/platform/time-range";

export const RANGES = ["24h", "7d", "30d", "90d"] as const;

export type Range = (typeof RANGES)[number];

const WEEK_HOURS = 7 * 24;

export const RANGE_HOURS: Record<Range, number> = { "24h": 24, "7d": 7 * 24, "30d": 30 * 24, "90d": 90 * 24 };

/** Each width of bar, with the longest range that it draws. Anything longer is drawn by the week. */
const WIDTHS = [
  { hours: 1, upTo: 2 * 24 },
  { hours: 3, upTo: 5 * 24 },
  { hours: 6, upTo: 15 * 24 },
  { hours: 24, upTo: 93 * 24 },
];

export function slotHoursFor(rangeHours: number): number {
  return WIDTHS.find(({ upTo }) => rangeHours <= upTo)?.hours ?? WEEK_HOURS;
}

/**
 * Bars that follow the clock of `timeZone`, newest first and without end. They are made of whole UTC hours, as
 * rollups are: in a zone half an hour off UTC, a day starts at 00:30.
 */
function* slotsBefore(to: Date, hours: number, timeZone: string): Generator<Slot, never> {
  const clock = new Intl.DateTimeFormat("en", { timeZone, hour: "numeric", hourCycle: "h23" });
  const weekday = new Intl.DateTimeFormat("en", { timeZone, weekday: "short" });
  let end = to;
  let hour = Number(clock.format(to.getTime() - HOUR_MS));
  for (let start = to.getTime() - HOUR_MS; ; start -= HOUR_MS) {
    const before = Number(clock.format(start - HOUR_MS));
    const startsSlot =
      hours === WEEK_HOURS
        ? hour < before && weekday.format(start) === "Mon"
        : hours === 1 || hour < before || Math.floor(hour / hours) !== Math.floor(before / hours);
    hour = before;
    if (!startsSlot) continue;
    yield { from: new Date(start), to: end };
    end = new Date(start);
  }
}

/** The bars of a preset range, oldest first. The last ends with the current hour. */
export function timeSlots(range: Range, now: Date, timeZone: string): Slot[] {
  const hours = slotHoursFor(RANGE_HOURS[range]);
  const earlier = slotsBefore(endOfHour(now), hours, timeZone);
  return Array.from({ length: RANGE_HOURS[range] / hours }, () => earlier.next().value).reverse();
}

/** The bars of any range of whole hours, oldest first. The first and the last may be narrower than the rest. */
export function slotsWithin({ from, to }: Slot, timeZone: string): Slot[] {
  const hours = slotHoursFor((to.getTime() - from.getTime()) / HOUR_MS);
  const slots: Slot[] = [];
  for (const slot of slotsBefore(to, hours, timeZone)) {
    slots.unshift(slot.from < from ? { from, to: slot.to } : slot);
    if (slot.from <= from) break;
  }
  return slots;
}
