import { setTimeout as sleep } from "node:timers/promises";
import { clamp } from "es-toolkit";
import { countTokens } from "@/lib/formats/tools/count-tokens";
import type { Lease } from "@/lib/platform/lease";
import { startPeriodic } from "@/lib/platform/periodic";
import type { RuntimeServices } from "@/lib/runtime/services";
import { nextToScore, scoreNextSkill } from "./score-next-skill";

/** A server that has just started has its folder to load and its skills to embed. */
const FIRST_PAUSE_MS = 20_000;
const IDLE_MS = 5_000;
const PAUSE_MS = { least: 200, most: 30_000 };
/** Resting this many times as long as it worked, it slows down by itself on a busy server. */
const REST_PER_WORK = { idle: 9, busy: 50 };

async function scoreAllDue(services: RuntimeServices, stopping: AbortSignal, lease: Lease): Promise<void> {
  while (!stopping.aborted) {
    const began = performance.now();
    if (!(await scoreNextSkill(services, lease, stopping))) return;
    const rest = REST_PER_WORK[services.load.isBusy ? "busy" : "idle"] * (performance.now() - began);
    await sleep(clamp(rest, PAUSE_MS.least, PAUSE_MS.most), undefined, { signal: stopping, ref: false });
  }
}

/** Keeps the stored scores fresh, one skill at a time. Returns the function that stops it. */
export function startScoring(services: RuntimeServices): () => Promise<void> {
  // Loading the tokenizer holds the process for a moment, which is better spent before calls arrive.
  if (services.catalogue.all().length > 0)
    countTokens("").catch((error: unknown) => services.log.warn({ err: error }, "Cannot load the tokenizer"));
  return startPeriodic(services, {
    name: "Scoring skills",
    everyMs: IDLE_MS,
    firstPauseMs: FIRST_PAUSE_MS,
    hasWork: async () => (await nextToScore(services.db, services.now())) !== undefined,
    run: (stopping, lease) => scoreAllDue(services, stopping, lease),
  });
}
