import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";

const PAUSE_AFTER_FAILURE_MS = 5_000;

/**
 * Runs `round` again and again, pausing for as many milliseconds as it returns.
 * Returns the function that stops it, which waits for the round under way.
 */
export function repeat(
  log: Logger,
  what: string,
  round: (stopping: AbortSignal) => Promise<number>,
): () => Promise<void> {
  const stopper = new AbortController();
  const { signal } = stopper;
  const loop = async (): Promise<void> => {
    while (!signal.aborted) {
      const pause = await round(signal).catch((error: unknown) => {
        if (!signal.aborted) log.warn({ err: error }, `${what} failed`);
        return PAUSE_AFTER_FAILURE_MS;
      });
      await sleep(pause, undefined, { signal, ref: false }).catch(() => undefined);
    }
  };
  const looping = loop();
  return () => {
    stopper.abort();
    return looping;
  };
}

export async function stopAll(stops: (() => Promise<void>)[]): Promise<void> {
  await Promise.all(stops.map((stop) => stop()));
}
