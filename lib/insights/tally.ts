import { z } from "zod";
import { type LatencyHistogram, percentile } from "@/lib/calls/latency";

export type Tally = { calls: number; failures: number; latency: Record<string, number> };

export const figuresSchema = z.object({
  calls: z.int(),
  failures: z.int(),
  failure_rate: z.number().describe("From 0 to 1, and 0 when there are no calls."),
  p50_ms: z.number().nullable(),
  p95_ms: z.number().nullable(),
});

export type Figures = z.output<typeof figuresSchema>;

/** The figures of these tallies taken together. */
export function figuresOf(tallies: Tally[]): Figures {
  const latency: LatencyHistogram = new Map();
  let calls = 0;
  let failures = 0;
  for (const tally of tallies) {
    calls += tally.calls;
    failures += tally.failures;
    for (const [bucket, count] of Object.entries(tally.latency))
      latency.set(Number(bucket), (latency.get(Number(bucket)) ?? 0) + count);
  }
  return {
    calls,
    failures,
    failure_rate: calls && failures / calls,
    p50_ms: percentile(latency, 0.5),
    p95_ms: percentile(latency, 0.95),
  };
}
