import { setImmediate, setTimeout } from "node:timers/promises";
import type { Load } from "@/lib/platform/load";

const SLICE_MS = 5;
const REST_PER_WORK = 50;
const MAX_REST_MS = 5_000;

/** Awaited between small pieces of long work, so that other requests are served meanwhile. */
export type Pace = () => Promise<void>;

/** While calls keep coming, the work gets a fiftieth of the time. The pace throws once the signal has aborted. */
export function paceUntil(signal?: AbortSignal, load?: Pick<Load, "isBusy">): Pace {
  let resumedAt = performance.now();
  return async () => {
    signal?.throwIfAborted();
    const workedMs = performance.now() - resumedAt;
    if (workedMs < SLICE_MS) return;
    await setImmediate();
    if (load?.isBusy)
      await setTimeout(Math.min(MAX_REST_MS, REST_PER_WORK * workedMs), undefined, { signal });
    resumedAt = performance.now();
  };
}
