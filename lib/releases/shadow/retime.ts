import { monitorEventLoopDelay } from "node:perf_hooks";
import type { Pair } from "@/lib/releases/evidence/pair";
import type { Sample } from "@/lib/releases/sampling/sample";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import type { RuntimeServices } from "@/lib/runtime/services";
import { rulesFor } from "./replay-rules";
import { runShadow } from "./run-shadow";
import { speedOf } from "./speed";

/** How long a batch may hold up the queue to time its slow pairs one by one. The rest are timed together. */
const RETIMING_MS = 5_000;
const TICK_MS = 5;

export type MadePair = { pair: Pair; rollout: ActiveRollout; sample: Sample };

/** A recording may be from a busier moment than a real read, so where one version reads for real, both do. */
async function timeAgain(
  services: RuntimeServices,
  made: MadePair,
  stopping: AbortSignal,
  readsAnew = made.pair.isTimedApart,
): Promise<Pair> {
  const { pair, rollout, sample } = made;
  const { base, candidate } = rollout;
  if (!base) return pair;
  const rules = { ...rulesFor(services, rollout, base), readsAnew };
  // In turn, so that neither waits for the other at a service.
  const old = await runShadow(services, sample, base, rules, stopping);
  const next = await runShadow(services, sample, candidate, rules, stopping);
  // A run that ended early says nothing about speed.
  const isWhole = [old, next].every(({ output, replay }) => output !== undefined && !replay.halt);
  if (isWhole) return { ...pair, oldMs: old.ms, newMs: next.ms };
  // Some reads cannot be made twice, as of a record that the live call went on to delete.
  return readsAnew ? timeAgain(services, made, stopping, false) : { ...pair, speed: "tie" };
}

/** A crowded batch or a busy machine looks like slowness, so slow pairs are timed again, and stalls are allowed for. */
export async function retime(
  services: RuntimeServices,
  slow: MadePair[],
  stopping: AbortSignal,
): Promise<Pair[]> {
  const until = performance.now() + RETIMING_MS;
  const delays = monitorEventLoopDelay({ resolution: TICK_MS });
  const retimed: Pair[] = [];
  delays.enable();
  try {
    for (const waiting = [...slow]; waiting.length > 0; ) {
      const next = waiting.splice(0, performance.now() < until ? 1 : waiting.length);
      retimed.push(...(await Promise.all(next.map((made) => timeAgain(services, made, stopping)))));
    }
  } finally {
    delays.disable();
  }
  const stallMs = Math.max(0, delays.max / 1e6 - TICK_MS);
  return retimed.map((pair) =>
    pair.speed === "loss" ? { ...pair, speed: speedOf(pair.oldMs, pair.newMs, stallMs) } : pair,
  );
}
