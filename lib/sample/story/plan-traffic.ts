import { HOUR_MS } from "@/lib/platform/time-range";
import { Dice } from "./dice";
import { ERRANDS, UNMET, type Visit, visitAboutNewCarrier, visitFor } from "./errands";

export const HISTORY_HOURS = 14 * 24;

/** How busy each hour of the server's local day is: quiet at night, with a peak before lunch and one in the evening. */
const RHYTHM = [2, 1, 1, 1, 1, 2, 3, 6, 10, 14, 16, 15, 12, 13, 14, 13, 12, 10, 11, 13, 12, 8, 5, 3];
const RHYTHM_TOTAL = RHYTHM.reduce((sum, weight) => sum + weight);
const WEEKEND = 0.7;
const UNMET_PER_DAY = 1.5;
/** The spike's failed calls in each of the last hours, oldest first. */
const SPIKE = [4, 10, 13, 9, 6];
/** The story ends this long before the present, so that its clock never passes the real one. */
const END_GAP_MS = 60_000;

export type TimedVisit = Visit & { at: number };

function shareOfDay(at: Date): number {
  return ((RHYTHM[at.getHours()] ?? 0) / RHYTHM_TOTAL) * (at.getDay() % 6 === 0 ? WEEKEND : 1);
}

/** Two weeks of visits up to `now`, oldest first. */
export function planTraffic(now: number): TimedVisit[] {
  const dice = new Dice();
  const visits: TimedVisit[] = [];
  // What each source is owed carries over, so that any stretch of days has its due, at whatever hour the story ends.
  const sources = [
    ...ERRANDS.map((errand) => ({ perDay: errand.perDay, make: () => visitFor(errand, dice) })),
    ...UNMET.map(({ agent, requests }) => ({
      perDay: UNMET_PER_DAY,
      make: (): Visit => ({ agent, search: dice.pick(requests), attempts: [] }),
    })),
  ].map((source) => ({ ...source, owed: dice.roll() }));

  for (let hoursAgo = HISTORY_HOURS; hoursAgo > 0; hoursAgo--) {
    const start = now - END_GAP_MS - hoursAgo * HOUR_MS;
    const add = (visit: Visit): unknown => visits.push({ ...visit, at: start + dice.below(HOUR_MS) });
    const share = shareOfDay(new Date(start + HOUR_MS / 2)) * (0.75 + dice.roll() / 2);
    for (const source of sources) {
      for (source.owed += source.perDay * share; source.owed >= 1; source.owed--) add(source.make());
    }
    for (let left = SPIKE[SPIKE.length - hoursAgo] ?? 0; left > 0; left--) add(visitAboutNewCarrier(dice));
  }
  return visits.sort((one, other) => one.at - other.at);
}
