import type { Outcomes } from "@/lib/insights/counts/outcomes";
import { HOUR_MS } from "@/lib/platform/time-range";
import { minus, NO_CALLS, plus, RECENT_MS } from "./spike-rule";

export type Rollups = Map<string, Outcomes>;

/** The rollups of the current hour and the one before, by the hour's start. */
export type Reading = Map<number, Rollups>;

/** The calls that were counted from one reading to a later one. */
type Slice = { from: number; rollups: Rollups };

function addTo(rollups: Rollups, skill: string, rollup: Outcomes): void {
  if (rollup.calls > 0) rollups.set(skill, plus(rollup, rollups.get(skill)));
}

function growth(before: Reading, after: Reading): Rollups {
  const grown: Rollups = new Map();
  for (const [hour, skills] of after) {
    for (const [skill, rollup] of skills) addTo(grown, skill, minus(rollup, before.get(hour)?.get(skill)));
  }
  return grown;
}

/** Old slices need less detail, and joining them keeps the memory small. */
function joinOld(slices: Slice[], now: number): Slice[] {
  const joined: Slice[] = [];
  for (const slice of slices) {
    const previous = joined.at(-1);
    if (previous && slice.from < now - RECENT_MS && slice.from - previous.from < RECENT_MS) {
      for (const [skill, rollup] of slice.rollups) addTo(previous.rollups, skill, rollup);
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
    if (this.#last) this.#slices.push({ from: this.#last.at, rollups: growth(this.#last.reading, reading) });
    this.#last = { at, reading };
    this.#slices = joinOld(
      this.#slices.filter(({ from }) => from >= at - HOUR_MS && from <= at),
      at,
    );
  }

  since(skill: string, time: number): Outcomes {
    return this.#after(time).reduce((sum, { rollups }) => plus(sum, rollups.get(skill)), NO_CALLS);
  }

  failingSince(time: number): Set<string> {
    const failing = new Set<string>();
    for (const { rollups } of this.#after(time)) {
      for (const [skill, { failures }] of rollups) if (failures > 0) failing.add(skill);
    }
    return failing;
  }

  #after(time: number): Slice[] {
    return this.#slices.filter(({ from }) => from >= time);
  }
}
