import { z } from "zod";
import { rule } from "./message";

/** From `from`, up to but not including `to`. Either end may be open. */
export type TimeRange = { from?: Date; to?: Date };

/** Whole hours, from `from` up to but not including `to`. */
export type Slot = { from: Date; to: Date };

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function startOfHour(time: Date): Date {
  return new Date(Math.floor(time.getTime() / HOUR_MS) * HOUR_MS);
}

export function endOfHour(time: Date): Date {
  return new Date(startOfHour(time).getTime() + HOUR_MS);
}

const ISO_TIME = rule("input.bad_time");

const instant = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], ISO_TIME)
  .transform((text) => new Date(text))
  .refine((time) => time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999, ISO_TIME)
  .optional();

export const timeRangeSchema = z
  .object({
    from: instant.describe("Only what began at or after this time. A date alone is midnight in UTC."),
    to: instant.describe("Only what began before this time."),
  })
  .refine(({ from, to }) => !from || !to || from <= to, {
    path: ["to"],
    ...rule("input.range_reversed"),
  });

export const PERIOD_MS = { "1h": HOUR_MS, "24h": DAY_MS, "7d": 7 * DAY_MS, "30d": 30 * DAY_MS };
export const periodSchema = z.enum(["1h", "24h", "7d", "30d"]);
