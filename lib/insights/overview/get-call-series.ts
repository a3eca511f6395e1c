import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { type Figures, figuresSchema } from "@/lib/insights/counts/figures";
import { figuresOverTime } from "@/lib/insights/counts/figures-over-time";
import type { Slot } from "@/lib/platform/time-range";
import type { RoutingServices } from "@/lib/routing/services";
import { callFilterSchema, storedFilter } from "./call-filter";
import { type ChartRange, chartRangeSchema, resolveChartRange } from "./chart-range";
import { RANGES } from "./time-slots";

const periodSchema = z.object({
  from: z.string(),
  to: z.string(),
  ...figuresSchema.shape,
  calls_per_second: z.number().describe("The mean over the part of the period that has passed."),
});

export const callSeriesSchema = z.object({
  range: z.enum([...RANGES, "custom"]),
  time_zone: z.string(),
  slot_hours: z.int().describe("The usual width of a bar."),
  filter: callFilterSchema,
  total: periodSchema,
  series: z.array(periodSchema),
  previous: periodSchema.describe("The period before, which is as long as `total`."),
  previous_series: z.array(periodSchema).describe("One for each of `series`."),
});

export const callSeriesInput = chartRangeSchema.extend(callFilterSchema.shape);

export type Period = z.output<typeof periodSchema>;
export type CallSeries = z.output<typeof callSeriesSchema>;

function periodOf({ from, to }: Slot, figures: Figures, now: Date): Period {
  const seconds = (Math.min(to.getTime(), now.getTime()) - from.getTime()) / 1000;
  return {
    from: from.toISOString(),
    to: to.toISOString(),
    ...figures,
    calls_per_second: figures.calls / Math.max(seconds, 1),
  };
}

export async function callSeries(
  services: RoutingServices,
  { range, slotHours, whole, slots, previous, previousSlots }: ChartRange,
  { filter, time_zone }: Pick<CallSeries, "filter" | "time_zone">,
): Promise<CallSeries> {
  const now = services.now();
  const measure = async (span: Slot, parts: Slot[]): Promise<Pick<CallSeries, "total" | "series">> => {
    const { total, series } = await figuresOverTime(services, filter, parts);
    return {
      total: periodOf(span, total, now),
      series: parts.map((part, index) => periodOf(part, series[index] as Figures, now)),
    };
  };
  const [current, before] = await Promise.all([measure(whole, slots), measure(previous, previousSlots)]);
  return {
    range,
    time_zone,
    slot_hours: slotHours,
    filter,
    ...current,
    previous: before.total,
    previous_series: before.series,
  };
}

export const getCallSeries = verb({
  access: "library:read",
  scope: "open",
  input: callSeriesInput,
  run: async (services: RoutingServices, _actor, input): Promise<CallSeries> =>
    callSeries(services, resolveChartRange(input, services.now()), {
      filter: await storedFilter(services, input),
      time_zone: input.time_zone,
    }),
});
