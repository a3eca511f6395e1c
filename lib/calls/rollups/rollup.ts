import type { LatencyHistogram } from "@/lib/calls/latency";

/** Those that sum several skills. */
export const GROUP_TOPICS = ["tag", "team"] as const;
export type GroupTopic = (typeof GROUP_TOPICS)[number];

/** The subjects under which a skill's calls are summed. */
export type Groups = Record<GroupTopic, string[]>;

export const TOPICS = ["all", ...GROUP_TOPICS, "skill", "cause", "argument", "step"] as const;
export type Topic = (typeof TOPICS)[number];

/** In place of an agent's name: the sum over all of them. */
export const EVERY_AGENT = "*";

/** `start` is in hours since 1970. */
export type RollupKey = {
  topic: Topic;
  subject: string;
  hours: number;
  start: number;
  agent: string;
  key: string;
};

export type Rollup = {
  calls: number;
  failures: number;
  outcomes: Record<string, number>;
  latency: LatencyHistogram;
  lastCall: string;
};

export function emptyRollup(): Rollup {
  return { calls: 0, failures: 0, outcomes: {}, latency: new Map(), lastCall: "" };
}

/** A `sign` of -1 takes `part` out of `sum`. */
export function addRollup(sum: Rollup, part: Rollup, sign: 1 | -1 = 1): Rollup {
  sum.calls += sign * part.calls;
  sum.failures += sign * part.failures;
  for (const [outcome, calls] of Object.entries(part.outcomes))
    sum.outcomes[outcome] = (sum.outcomes[outcome] ?? 0) + sign * calls;
  for (const [bucket, calls] of part.latency)
    sum.latency.set(bucket, (sum.latency.get(bucket) ?? 0) + sign * calls);
  if (sign > 0 && part.lastCall > sum.lastCall) sum.lastCall = part.lastCall;
  return sum;
}

export function sumOf(parts: Iterable<Rollup>): Rollup {
  const sum = emptyRollup();
  for (const part of parts) addRollup(sum, part);
  return sum;
}

/** Changes to stored rollups, gathered so that each row is written once. */
export class RollupChanges {
  readonly #changes = new Map<string, [RollupKey, Rollup]>();

  at(place: RollupKey): Rollup {
    const { topic, subject, hours, start, agent, key } = place;
    const id = `${topic}\0${subject}\0${hours}\0${start}\0${agent}\0${key}`;
    let change = this.#changes.get(id);
    if (!change) {
      change = [{ topic, subject, hours, start, agent, key }, emptyRollup()];
      this.#changes.set(id, change);
    }
    return change[1];
  }

  all(): [RollupKey, Rollup][] {
    return [...this.#changes.values()];
  }
}
