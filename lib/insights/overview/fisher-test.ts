import type { Outcomes } from "@/lib/insights/counts/outcomes";

const NEGLIGIBLE = 1e-300;

/**
 * Fisher's exact test, one-sided: the chance that `now` would hold this many of the two periods' failures, or
 * more, if both had the same failure rate.
 */
export function chanceOfRise(now: Outcomes, before: Outcomes): number {
  const failures = now.failures + before.failures;
  const [fewest, most] = [Math.max(0, failures - before.calls), Math.min(failures, now.calls)];
  const likeliest = Math.floor(((now.calls + 1) * (failures + 1)) / (now.calls + before.calls + 2));
  const ratioToNext = (count: number): number =>
    ((failures - count) * (now.calls - count)) / ((count + 1) * (before.calls - failures + count + 1));

  // Weights are relative to the likeliest count's, so that millions of calls need no factorial and few steps.
  let all = 0;
  let tail = 0;
  const add = (count: number, weight: number): void => {
    all += weight;
    if (count >= now.failures) tail += weight;
  };
  for (let count = likeliest, weight = 1; count <= most && weight > NEGLIGIBLE; count++) {
    add(count, weight);
    weight *= ratioToNext(count);
  }
  for (let count = likeliest - 1, weight = 1; count >= fewest && weight > NEGLIGIBLE; count--) {
    weight /= ratioToNext(count);
    add(count, weight);
  }
  return tail / all;
}
