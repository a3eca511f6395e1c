import { monitorEventLoopDelay } from "node:perf_hooks";
import type { Pair } from "@/lib/releases/evidence/pair";
import type { Rematch } from "./rematch";
import { speedOf } from "./speed";

/** How long a batch may hold up the queue to time its slow pairs one by one. The rest are timed together. */
const RETIMING_MS = 5_000;
const TICK_MS = 5;

export type MadePair = { pair: Pair; match: Rematch };

/** A recording may be from a busier moment than a real read, so where one version reads for real, both do. */
async function timeAgain(made: MadePair, readsAnew = made.pair.isTimedApart): Promise<Pair> {
  const { pair, match } = made;
  const control = await match.control({ readsAnew });
  const [old, next] = match.oldThenNew(control, await match.other(control, { readsAnew }));
  // A run that ended early says nothing about speed.
  if ([old, next].every(({ outcome, halt }) => outcome === "passed" && !halt))
    return { ...pair, oldMs: old.ms, newMs: next.ms };
  // Some reads cannot be made twice, as of a record that the live call went on to delete.
  return readsAnew ? timeAgain(made, false) : { ...pair, speed: "tie" };
}

/** A crowded batch or a busy machine looks like slowness, so slow pairs are timed again, and stalls are allowed for. */
export async function retime(slow: MadePair[]): Promise<Pair[]> {
  const until = performance.now() + RETIMING_MS;
  const delays = monitorEventLoopDelay({ resolution: TICK_MS });
  const retimed: Pair[] = [];
  delays.enable();
  try {
    for (const waiting = [...slow]; waiting.length > 0; ) {
      const next = waiting.splice(0, performance.now() < until ? 1 : waiting.length);
      retimed.push(...(await Promise.all(next.map((made) => timeAgain(made)))));
    }
  } finally {
    delays.disable();
  }
  const stallMs = Math.max(0, delays.max / 1e6 - TICK_MS);
  return retimed.map((pair) =>
    pair.speed === "loss" ? { ...pair, speed: speedOf(pair.oldMs, pair.newMs, stallMs) } : pair,
  );
}
