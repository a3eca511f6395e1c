/** Calls by bucket. Each bucket is 8% wider than the last, so its middle is within 4% of any time in it. */
export type LatencyHistogram = Map<number, number>;

const GROWTH = 1.08;
const FLOOR_MS = 0.01;

export function latencyBucket(ms: number): number {
  return Math.round(Math.log(Math.max(ms, FLOOR_MS) / FLOOR_MS) / Math.log(GROWTH));
}

/** The nearest-rank percentile, for a `fraction` from 0 to 1. Null when there are no calls. */
export function percentile(histogram: LatencyHistogram, fraction: number): number | null {
  let all = 0;
  for (const calls of histogram.values()) all += calls;
  let remaining = Math.ceil(fraction * all);
  for (const bucket of Uint16Array.from(histogram.keys()).sort()) {
    remaining -= histogram.get(bucket) ?? 0;
    if (remaining <= 0) return Number((FLOOR_MS * GROWTH ** bucket).toPrecision(3));
  }
  return null;
}

export function percentiles(histogram: LatencyHistogram): { p50_ms: number | null; p95_ms: number | null } {
  return { p50_ms: percentile(histogram, 0.5), p95_ms: percentile(histogram, 0.95) };
}
