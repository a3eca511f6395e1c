import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;

/** Awaited between small pieces of long work, so that other requests are served meanwhile. */
export type Pace = () => Promise<void>;

/** The pace throws once the signal has aborted. */
export function paceUntil(signal?: AbortSignal): Pace {
  let resumedAt = performance.now();
  return async () => {
    signal?.throwIfAborted();
    if (performance.now() - resumedAt < SLICE_MS) return;
    await setImmediate();
    resumedAt = performance.now();
  };
}
