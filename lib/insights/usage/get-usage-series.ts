import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { resolveChartRange } from "@/lib/insights/overview/chart-range";
import { callSeriesSchema } from "@/lib/insights/overview/get-call-series";
import type { Platform } from "@/lib/platform/platform";
import type { Slot } from "@/lib/platform/time-range";
import {
  SUMS,
  type Summed,
  type UsageFigures,
  usageFiguresSchema,
  usageFilterSchema,
  valuesWithin,
  WITHIN,
  withCost,
} from "./usage-figures";

const periodSchema = z.object({ from: z.string(), to: z.string(), ...usageFiguresSchema.shape });

export const usageSeriesSchema = callSeriesSchema
  .pick({ range: true, time_zone: true, slot_hours: true })
  .extend({ total: periodSchema, series: z.array(periodSchema) });

export type UsagePeriod = z.output<typeof periodSchema>;
export type UsageSeries = z.output<typeof usageSeriesSchema>;

/** The whole first, then each bar. */
const BY_BAR = `
  SELECT ${SUMS} FROM generate_series(1, cardinality($5::timestamptz[])) AS bar
  LEFT JOIN (SELECT *, width_bucket(hour, $5::timestamptz[]) AS place FROM model_usage WHERE user_id = '' AND ${WITHIN})
    AS used ON place = bar
  GROUP BY ROLLUP (bar) ORDER BY bar NULLS FIRST`;

export const getUsageSeries = verb({
  access: "library:read",
  scope: "open",
  input: usageFilterSchema,
  run: async ({ pool, now }: Platform, _actor, input): Promise<UsageSeries> => {
    const { range, slotHours, whole, slots } = resolveChartRange(input, now());
    const values = [...valuesWithin(whole, input), slots.map(({ from }) => from)];
    const { rows } = await pool.query<Summed<UsageFigures>>(BY_BAR, values);
    const periodOf = ({ from, to }: Slot, row: number): UsagePeriod => ({
      from: from.toISOString(),
      to: to.toISOString(),
      ...withCost(rows[row] as Summed<UsageFigures>),
    });
    return {
      range,
      time_zone: input.time_zone,
      slot_hours: slotHours,
      total: periodOf(whole, 0),
      series: slots.map((slot, index) => periodOf(slot, index + 1)),
    };
  },
});
