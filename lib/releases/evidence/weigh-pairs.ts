import { type Counts, rejectEvidence, THRESHOLD } from "@/lib/releases/gate/betting-test";
import { differsTooOften, type Evidence } from "@/lib/releases/gate/judge";
import {
  isNewRead,
  isNewRefusal,
  isOfOutcome,
  isOfWrite,
  isWithin,
  refusalKey,
  WRITES_UNKNOWN,
} from "./difference-keys";
import type { Pair } from "./pair";

export type Outcome = Pick<
  Pair,
  "shadowed" | "oldPassed" | "newPassed" | "oldRefused" | "newRefused" | "differences"
>;

/** Pairs that came out alike. `counted` is false for repeats and reused calls, and where both versions failed. */
export type PairKind = Outcome &
  Pick<Pair, "unrepeated" | "noise" | "blind" | "speed"> & { counted: boolean; pairs: number };

export type Rulings = { accepted: string[]; ignored: string[] };

export type DifferenceGroup = {
  key: string;
  pairs: number;
  /** `open` holds the promotion. `noise` never repeated, and only counts in the statistics. */
  status: "open" | "accepted" | "ignored" | "noise";
};

export type Weighing = Evidence & {
  groups: DifferenceGroup[];
  noise: { key: string; pairs: number }[];
  resultOf: (outcome: Outcome) => "tie" | "win" | "failure" | "difference" | "dropped";
};

const COUNTED_AS = {
  tie: "ties",
  win: "wins",
  loss: "losses",
  failure: "losses",
  difference: "losses",
} as const;

export function rulingOn(key: string, { accepted, ignored }: Rulings): "accepted" | "ignored" | undefined {
  if (accepted.includes(key)) return "accepted";
  const isField = !isNewRead(key) && !isOfOutcome(key);
  return isField && ignored.some((field) => isWithin(key, field)) ? "ignored" : undefined;
}

/** The differences of a pair that need a person: those in a write, and those that showed again on a second try. */
export function holdingKeys({ differences, unrepeated }: Pick<Pair, "differences" | "unrepeated">): string[] {
  return differences.filter((key) => isOfWrite(key) || !unrepeated.includes(key));
}

function countByKey(
  kinds: PairKind[],
  keysOf: (kind: PairKind) => string[],
): { key: string; pairs: number }[] {
  const totals = new Map<string, number>();
  for (const kind of kinds)
    for (const key of keysOf(kind)) totals.set(key, (totals.get(key) ?? 0) + kind.pairs);
  const gravity = (key: string): number => (isOfOutcome(key) ? 2 : Number(isOfWrite(key)));
  return [...totals]
    .map(([key, pairs]) => ({ key, pairs }))
    .sort((a, b) => gravity(b.key) - gravity(a.key) || b.pairs - a.pairs || a.key.localeCompare(b.key));
}

function longestRun(flags: boolean[]): number {
  let [longest, current] = [0, 0];
  for (const flag of flags) {
    current = flag ? current + 1 : 0;
    longest = Math.max(longest, current);
  }
  return longest;
}

function resultUnder(rulings: Rulings, outcome: Outcome): ReturnType<Weighing["resultOf"]> {
  const { shadowed, oldPassed, newPassed, oldRefused, newRefused, differences } = outcome;
  if (!shadowed) return oldPassed ? (newPassed ? "tie" : "failure") : newPassed ? "win" : "dropped";
  const unruled = differences.filter((key) => !rulingOn(key, rulings));
  const oldAnswered = oldPassed || oldRefused;
  const refusesMore = oldPassed && newRefused && unruled.some(isNewRefusal);
  if (refusesMore || (oldAnswered && !newPassed && !newRefused)) return "failure";
  if (unruled.length > 0) return "difference";
  // Once that is accepted, it is still a pair that showed nothing.
  if (differences.some((key) => isNewRead(key) || key === WRITES_UNKNOWN)) return "dropped";
  if (oldAnswered) return "tie";
  return newPassed ? "win" : "dropped";
}

/**
 * A canary's two calls had different inputs, so one refusal says nothing. Stable's refusals only offset the canary's
 * own, and it takes a clear excess to show that the canary lets more through.
 */
function canaryRefusals(kinds: PairKind[]): { excess: number; isLaxer: boolean } {
  const pairsWhere = (holds: (kind: PairKind) => boolean): number =>
    kinds.reduce((sum, kind) => sum + (kind.counted && !kind.shadowed && holds(kind) ? kind.pairs : 0), 0);
  const laxer = pairsWhere(({ oldRefused, newPassed }) => oldRefused && newPassed);
  const stricter = pairsWhere(({ oldPassed, newRefused }) => oldPassed && newRefused);
  const isLaxer = rejectEvidence({ ties: 0, wins: stricter, losses: laxer }) >= THRESHOLD;
  return { excess: Math.max(0, laxer - stricter), isLaxer };
}

/** Turns pairs into what the gate reads, under the operators' rulings so far. `recent` is in order of calling. */
export function weighPairs(kinds: PairKind[], recent: Outcome[], rulings: Rulings): Weighing {
  const resultOf: Weighing["resultOf"] = (outcome) => resultUnder(rulings, outcome);
  const counts: Counts = { ties: 0, wins: 0, losses: 0 };
  const latency: Counts = { ...counts };
  let differing = 0;
  for (const kind of kinds) {
    const result = resultOf(kind);
    if (!kind.counted || result === "dropped") continue;
    counts[COUNTED_AS[result]] += kind.pairs;
    latency[COUNTED_AS[kind.speed]] += kind.pairs;
    if (result === "difference") differing += kind.pairs;
  }
  const { excess, isLaxer } = canaryRefusals(kinds);
  counts.wins -= excess;
  counts.ties += excess;

  const results = recent.map(resultOf).filter((result) => result !== "dropped");
  const inARow = {
    losses: longestRun(results.map((result) => COUNTED_AS[result] === "losses")),
    failures: longestRun(results.map((result) => result === "failure")),
  };
  const laxness = isLaxer ? [{ key: refusalKey("removed"), pairs: excess }] : [];
  const holding = new Set([...kinds.flatMap(holdingKeys), ...laxness.map(({ key }) => key)]);
  // Differences that never repeat need a person too, once there are too many for chance.
  const allHold = differsTooOften({ counts, inARow });
  const seen = countByKey(kinds, (kind) => kind.differences);
  const groups = [...laxness.filter((lax) => !seen.some(({ key }) => key === lax.key)), ...seen].map(
    ({ key, pairs }): DifferenceGroup => ({
      key,
      pairs,
      status: rulingOn(key, rulings) ?? (allHold || holding.has(key) ? "open" : "noise"),
    }),
  );
  const open = groups.filter(({ status }) => status === "open");
  return {
    counts,
    differing,
    latency,
    inARow,
    open,
    blind: kinds.some(({ blind }) => blind),
    // The API cuts this list short, and must not cut what holds the promotion.
    groups: [...open, ...groups.filter(({ status }) => status !== "open")],
    noise: countByKey(kinds, (kind) => kind.noise),
    resultOf,
  };
}
