import { z } from "zod";
import { rule } from "@/lib/platform/message";
import type { Setting } from "@/lib/platform/settings";
import { DAY_MS, startOfHour } from "@/lib/platform/time-range";

const MAX_DAYS = 3_650;
const RANGE = rule("retention.bad_days", { max: MAX_DAYS });

// At least a day, since an idempotency key answers from its first call's record for that long.
export const retentionSchema = z.object({ retention_days: z.int(RANGE).min(1, RANGE).max(MAX_DAYS, RANGE) });

export const RETENTION_DAYS: Setting<number> = {
  key: "retention_days",
  schema: retentionSchema.shape.retention_days.default(30),
};

/** A whole hour, so that the log holds all the calls of a rollup's hour or none. */
export function cutoffOf(now: Date, days: number): Date {
  return startOfHour(new Date(now.getTime() - days * DAY_MS));
}
