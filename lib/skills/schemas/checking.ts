import { setImmediate } from "node:timers";
import { createContext, Script } from "node:vm";
import type { JsonObject } from "@/lib/platform/json";

/** For the tests of one value that run under a timer. */
export const TIMED_BUDGET_MS = 500;
/** For all of its tests. Each timer starts a thread, and quick tests add up in a long list. */
export const VALUE_BUDGET_MS = 1500;
/** For all the values of one turn of the event loop, since one request can bring hundreds. */
export const TURN_BUDGET_MS = 3000;
/** What a value gets even then. An ordinary one needs no more. */
export const LEAST_BUDGET_MS = 5;
/** A step of the linear engine can take a microsecond, so a test with no timer overruns its budget by little. */
const UNTIMED_STEPS_PER_MS = 150;

export type Checking = {
  verdicts: Map<JsonObject, Map<unknown, boolean>> | undefined;
  timedMsLeft: number;
  msLeft: number;
  timedOut: boolean;
};

let current: Checking | undefined;
let spentThisTurnMs = 0;

/** Runs synchronous checks of one unchanging value. They share their verdicts and one time budget. */
export function checking<Result>(work: (state: Checking) => Result): Result {
  if (current) return work(current);
  current = {
    verdicts: undefined,
    timedMsLeft: TIMED_BUDGET_MS,
    msLeft: Math.max(LEAST_BUDGET_MS, Math.min(VALUE_BUDGET_MS, TURN_BUDGET_MS - spentThisTurnMs)),
    timedOut: false,
  };
  try {
    return work(current);
  } finally {
    current = undefined;
  }
}

function startTurn(): void {
  spentThisTurnMs = 0;
}

function charge(state: Checking, ms: number): void {
  if (spentThisTurnMs === 0) setImmediate(startTurn);
  spentThisTurnMs += ms;
  state.msLeft -= ms;
}

const runTest = new Script("test()");
const timed: { test?: () => boolean } = createContext({});

function underTimer(state: Checking, test: () => boolean): boolean {
  state.timedOut ||= state.timedMsLeft <= 0;
  if (state.timedOut) return false;
  timed.test = (): boolean => {
    const started = performance.now();
    const passed = test();
    state.timedMsLeft -= performance.now() - started;
    return passed;
  };
  try {
    const timeout = Math.ceil(Math.min(state.timedMsLeft, state.msLeft));
    return runTest.runInContext(timed, { timeout }) === true;
  } catch {
    state.timedOut = true;
    return false;
  } finally {
    timed.test = undefined;
  }
}

/**
 * Runs a pattern's test, under a timer unless it is known to take few `steps`.
 * Once the budget is spent it answers false, and `timedOut` is set.
 */
export function testInTime(test: () => boolean, steps: number = Number.POSITIVE_INFINITY): boolean {
  return checking((state) => {
    if (state.msLeft <= 0) {
      state.timedOut = true;
      return false;
    }
    const started = performance.now();
    const passed = steps <= state.msLeft * UNTIMED_STEPS_PER_MS ? test() : underTimer(state, test);
    charge(state, performance.now() - started);
    return passed;
  });
}
