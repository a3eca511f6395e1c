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
  firstPauseMs = 0,
): () => Promise<void> {
  const stopper = new AbortController();
  const { signal } = stopper;
  const rest = (ms: number): Promise<void> =>
    sleep(ms, undefined, { signal, ref: false }).catch(() => undefined);
  const loop = async (): Promise<void> => {
    if (firstPauseMs > 0) await rest(firstPauseMs);
    while (!signal.aborted) {
      const pause = await round(signal).catch((error: unknown) => {
        if (!signal.aborted) log.warn({ err: error }, `${what} failed`);
        return PAUSE_AFTER_FAILURE_MS;
      });
      await rest(pause);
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
