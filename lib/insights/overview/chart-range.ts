import { z } from "zod";
import { rule, sayAt } from "@/lib/platform/message";
import { type FieldProblem, invalidInput } from "@/lib/platform/refusal";
import {
  DAY_MS,
  endOfHour,
  HOUR_MS,
  type Slot,
  startOfHour,
  timeRangeSchema,
} from "@/lib/platform/time-range";
import { RANGE_HOURS, RANGES, type Range, slotHoursFor, slotsWithin, timeSlots } from "./time-slots";

export const MAX_RANGE_DAYS = 366;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

export const chartRangeSchema = z.object({
  range: z.enum(RANGES).default("24h").describe("Ends with the current hour. Ignored when `from` is given."),
  from: timeRangeSchema.shape.from.describe(
    `A whole hour of UTC. A range is at most ${MAX_RANGE_DAYS} days long.`,
  ),
  to: timeRangeSchema.shape.to.describe("A whole hour of UTC, excluded. By default, the current hour's end."),
  time_zone: z.string().refine(isTimeZone, rule("range.bad_time_zone")).default("UTC"),
});

export type ChartRangeInput = z.output<typeof chartRangeSchema>;

export type ChartRange = {
  range: Range | "custom";
  slotHours: number;
  whole: Slot;
  slots: Slot[];
  /** The period before, which is as long, and its bars, each as wide as its counterpart. */
  previous: Slot;
  previousSlots: Slot[];
};

/** Undefined when these ends make a range that can be charted. */
export function whyNoRange({ from, to }: Slot): FieldProblem | undefined {
  for (const [path, time] of Object.entries({ from, to })) {
    if (time.getTime() < 0) return sayAt(path, "range.too_early");
    const whole = startOfHour(time);
    if (time > whole) {
      return sayAt(path, "range.not_whole_hour", { hour: whole.toISOString() });
    }
  }
  if (to <= from) return sayAt("to", "range.empty");
  if (to.getTime() - from.getTime() > MAX_RANGE_DAYS * DAY_MS) {
    return sayAt("from", "range.too_long", { max: MAX_RANGE_DAYS });
  }
  return undefined;
}

function chosenSlots({ range, from, to, time_zone }: ChartRangeInput, now: Date): Slot[] {
  if (!from && !to) return timeSlots(range, now, time_zone);
  if (!from) throw invalidInput([sayAt("from", "range.no_start")]);
  const whole = { from, to: to ?? endOfHour(now) };
  const problem = whyNoRange(whole);
  if (problem) throw invalidInput([problem]);
  return slotsWithin(whole, time_zone);
}

export function resolveChartRange(input: ChartRangeInput, now: Date): ChartRange {
  const slots = chosenSlots(input, now);
  const whole = { from: slots[0]?.from, to: slots.at(-1)?.to } as Slot;
  const range = input.from ? "custom" : input.range;
  const hours = (whole.to.getTime() - whole.from.getTime()) / HOUR_MS;
  // A preset's last bar is unfinished. Going back its full length still puts Monday morning against Monday morning.
  const shift = Math.max(hours, range === "custom" ? 0 : RANGE_HOURS[range]) * HOUR_MS;
  const earlier = ({ from, to }: Slot): Slot => ({
    from: new Date(from.getTime() - shift),
    to: new Date(to.getTime() - shift),
  });
  return {
    range,
    slotHours: slotHoursFor(hours),
    whole,
    slots,
    previous: earlier(whole),
    previousSlots: slots.map(earlier),
  };
}
