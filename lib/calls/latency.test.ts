import fc from "fast-check";
import { expect, test } from "vitest";
import { latencyBucket, percentile } from "./latency";

test("a percentile from buckets is within 5% of the exact one", () => {
  const times = fc.array(fc.double({ min: 0.01, max: 600_000, noNaN: true }), {
    minLength: 1,
    maxLength: 200,
  });
  const check = (sample, fraction) => {
    const histogram = new Map();
    for (const bucket of sample.map(latencyBucket)) histogram.set(bucket, (histogram.get(bucket) ?? 0) + 1);
    const exact = sample.toSorted((a, b) => a - b)[Math.ceil(fraction * sample.length) - 1];
    expect(Math.abs(percentile(histogram, fraction) / exact - 1)).toBeLessThan(0.05);
  };
  fc.assert(fc.property(times, fc.constantFrom(0.5, 0.95, 0.99), check), { seed: 7, numRuns: 300 });
});
