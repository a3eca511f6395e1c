import { type Outcomes, rateOf } from "@/lib/insights/counts/outcomes";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/platform/time-range";

export const MIN_FAILURES = 5;
const MIN_RISE = 0.1;
/** Chance alone gets this far in about one look out of ten million. */
const MIN_SURPRISE = 14;

export const RECENT_MS = 5 * MINUTE_MS;
/** The longer ones are for skills with too few calls to fill the shorter ones. */
const WINDOWS_MS = [2 * MINUTE_MS, RECENT_MS, HOUR_MS];

const CALM_MS = 5 * MINUTE_MS;
const CALM_CALLS = 3;
/** A spike with no sign of life for this long is over, even if nobody has called the skill since. */
export const FORGET_SPIKE_MS = DAY_MS;

export const NO_CALLS: Outcomes = { calls: 0, failures: 0 };

export function plus(a: Outcomes, b: Outcomes = NO_CALLS): Outcomes {
  return { calls: a.calls + b.calls, failures: a.failures + b.failures };
}

export function minus(a: Outcomes, b: Outcomes = NO_CALLS): Outcomes {
  const calls = Math.max(0, a.calls - b.calls);
  return { calls, failures: Math.min(calls, Math.max(0, a.failures - b.failures)) };
}

function logLikelihood({ calls, failures }: Outcomes): number {
  const term = (count: number): number => (count === 0 ? 0 : count * Math.log(count / calls));
  return term(failures) + term(calls - failures);
}

/** The log of how much better two rates explain the calls than one does. A short baseline proves little. */
function surprise(recent: Outcomes, usual: Outcomes): number {
  return logLikelihood(recent) + logLikelihood(usual) - logLikelihood(plus(recent, usual));
}

/** Twice the usual rate or, where that is out of reach, halfway to always. At least `MIN_RISE` more. */
function alarmingRate(usualRate: number): number {
  return usualRate + Math.max(MIN_RISE, Math.min(usualRate, (1 - usualRate) / 2));
}

export function isSpike(recent: Outcomes, usual: Outcomes): boolean {
  return (
    recent.failures >= MIN_FAILURES &&
    rateOf(recent) >= alarmingRate(rateOf(usual)) &&
    surprise(recent, usual) >= MIN_SURPRISE
  );
}

export type KnownSpike = { usualRate: number; failingAt: Date; recovered: boolean };

export type SkillCalls = {
  /** Its calls after a time within the last hour. */
  since: (time: number) => Outcomes;
  /** All its calls of the past week, the recent ones included. */
  week: Outcomes;
};

export type Finding =
  | { is: "new"; recent: Outcomes; usualRate: number; windowMs: number }
  | { is: "ongoing" }
  | { is: "recovered" };

function followSpike(
  { usualRate, failingAt }: KnownSpike,
  { since }: SkillCalls,
  now: number,
): Finding | undefined {
  // Lower than the rate that alerts, so that a skill which hovers around that one alerts once.
  const calmRate = (usualRate + alarmingRate(usualRate)) / 2;
  if (rateOf(since(now - RECENT_MS)) >= calmRate) return { is: "ongoing" };
  const after = since(failingAt.getTime());
  const isCalm =
    now - failingAt.getTime() >= CALM_MS && after.calls >= CALM_CALLS && rateOf(after) < calmRate;
  return isCalm ? { is: "recovered" } : undefined;
}

/** What has changed for one skill, given its latest spike. */
export function judgeSkill(
  known: KnownSpike | undefined,
  calls: SkillCalls,
  now: number,
): Finding | undefined {
  const lastFailing = known?.failingAt.getTime() ?? Number.NEGATIVE_INFINITY;
  if (known && !known.recovered && now - lastFailing < FORGET_SPIKE_MS) return followSpike(known, calls, now);
  for (const windowMs of WINDOWS_MS) {
    // The failures of the last spike must not make a second one.
    const recent = calls.since(Math.max(now - windowMs, lastFailing));
    const usual = minus(calls.week, recent);
    if (isSpike(recent, usual)) return { is: "new", recent, usualRate: rateOf(usual), windowMs };
  }
  return undefined;
}
