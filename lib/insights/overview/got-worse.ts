import { type Outcomes, rateOf } from "@/lib/insights/counts/outcomes";
import { chanceOfRise } from "./fisher-test";

/** Of the skills reported, the share that may be expected to be chance. */
const FALSE_DISCOVERY_RATE = 0.05;
/** With enough calls any rise is significant, so it must also be one that a person would care about. */
const LEAST_RISE = 0.01;
const LEAST_ODDS_RATIO = 1.5;

export type Worsening = { name: string; now: Outcomes; before: Outcomes; chance: number };

function matters(now: Outcomes, before: Outcomes): boolean {
  const [rate, was] = [rateOf(now), rateOf(before)];
  return rate - was >= LEAST_RISE && rate * (1 - was) >= LEAST_ODDS_RATIO * was * (1 - rate);
}

function extraFailures({ now, before }: Worsening): number {
  return now.failures - now.calls * rateOf(before);
}

/**
 * The skills whose failure rate rose by more than chance explains, those with the most extra failures first.
 * A thousand skills are a thousand chances of a fluke, which the Benjamini-Hochberg procedure allows for.
 */
export function gotWorse(current: Map<string, Outcomes>, previous: Map<string, Outcomes>): Worsening[] {
  const compared = [...current].flatMap(([name, now]) => {
    const before = previous.get(name);
    if (!before?.calls || !now.calls) return [];
    return [{ name, now, before, chance: matters(now, before) ? chanceOfRise(now, before) : 1 }];
  });
  compared.sort((one, other) => one.chance - other.chance);
  const last = compared.findLastIndex(
    ({ chance }, index) => chance <= (FALSE_DISCOVERY_RATE * (index + 1)) / compared.length,
  );
  return compared
    .slice(0, last + 1)
    .sort((one, other) => extraFailures(other) - extraFailures(one) || one.name.localeCompare(other.name));
}
