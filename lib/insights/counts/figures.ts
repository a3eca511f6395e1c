import { z } from "zod";
import { percentiles } from "@/lib/calls/latency";
import type { Rollup } from "@/lib/calls/rollups/rollup";
import { ERROR_KINDS } from "@/lib/platform/failure";

export const figuresSchema = z.object({
  calls: z.int(),
  failures: z.int(),
  failures_by_kind: z.partialRecord(z.enum(ERROR_KINDS), z.int()),
  failure_rate: z.number().describe("From 0 to 1, and 0 when there are no calls."),
  p50_ms: z.number().nullable(),
  p95_ms: z.number().nullable(),
});

export type Figures = z.output<typeof figuresSchema>;

export function figuresOf({ calls, failures, outcomes, latency }: Rollup): Figures {
  const failure_rate = calls && failures / calls;
  return { calls, failures, failures_by_kind: outcomes, failure_rate, ...percentiles(latency) };
}
