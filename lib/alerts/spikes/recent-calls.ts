import type { Outcomes } from "@/lib/insights/counts/outcomes";
import { HOUR_MS } from "@/lib/platform/time-range";
import { minus, NO_CALLS, plus, RECENT_MS } from "./spike-rule";

export type Tallies = Map<string, Outcomes>;

/** The rollups of the current hour and the one before, by the hour's start. */
export type Reading = Map<number, Tallies>;

/** The calls that were counted from one reading to a later one. */
type Slice = { from: number; tallies: Tallies };

function addTo(tallies: Tallies, skill: string, tally: Outcomes): void {
  if (tally.calls > 0) tallies.set(skill, plus(tally, tallies.get(skill)));
}

function growth(before: Reading, after: Reading): Tallies {
  const grown: Tallies = new Map();
  for (const [hour, skills] of after) {
    for (const [skill, tally] of skills) addTo(grown, skill, minus(tally, before.get(hour)?.get(skill)));
  }
  return grown;
}

/** Old slices need less detail, and joining them keeps the memory small. */
function joinOld(slices: Slice[], now: number): Slice[] {
  const joined: Slice[] = [];
  for (const slice of slices) {
    const previous = joined.at(-1);
    if (previous && slice.from < now - RECENT_MS && slice.from - previous.from < RECENT_MS) {
      for (const [skill, tally] of slice.tallies) addTo(previous.tallies, skill, tally);
    } else joined.push(slice);
  }
  return joined;
}

/**
 * Each skill's calls of the last hour. Rollups are hourly, so this is made from how they grow between
 * readings. That costs the same at any rate of calls, and counts those of every replica.
 */
export class RecentCalls {
  #last: { at: number; reading: Reading } | undefined;
  #slices: Slice[] = [];

  add(at: number, reading: Reading): void {
    if (this.#last) this.#slices.push({ from: this.#last.at, tallies: growth(this.#last.reading, reading) });
    this.#last = { at, reading };
    this.#slices = joinOld(
      this.#slices.filter(({ from }) => from >= at - HOUR_MS && from <= at),
      at,
    );
  }

  since(skill: string, time: number): Outcomes {
    return this.#after(time).reduce((sum, { tallies }) => plus(sum, tallies.get(skill)), NO_CALLS);
  }

  failingSince(time: number): Set<string> {
    const failing = new Set<string>();
    for (const { tallies } of this.#after(time)) {
      for (const [skill, { failures }] of tallies) if (failures > 0) failing.add(skill);
    }
    return failing;
  }

  #after(time: number): Slice[] {
    return this.#slices.filter(({ from }) => from >= time);
  }
}
