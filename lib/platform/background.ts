import type { Logger } from "pino";

const PAUSE_AFTER_FAILURE_MS = 5_000;

/** Returns the pause until its next round. `aheadMs` is above 0 when it is asked for work that is not quite due. */
type Round = (stopping: AbortSignal, aheadMs: number) => Promise<number>;

/** The loops of background work on this replica. */
export class Background {
  readonly #log: Logger;
  readonly #loops = new Set<(aheadMs: number) => Promise<void>>();

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Runs `round` again and again. Returns the function that stops it, which waits for the round under way. */
  repeat(what: string, round: Round, firstPauseMs = 0): () => Promise<void> {
    const stopper = new AbortController();
    const { signal } = stopper;
    let latest = Promise.resolve();
    let timer: NodeJS.Timeout | undefined;
    let dueAt = 0;

    const rest = (ms: number): void => {
      dueAt = performance.now() + ms;
      timer = setTimeout(() => {
        dueAt = 0;
        void runIfDue(0);
      }, ms).unref();
    };
    const run = async (aheadMs: number): Promise<void> => {
      if (signal.aborted || dueAt > performance.now() + aheadMs) return;
      clearTimeout(timer);
      const pause = await round(signal, aheadMs).catch((error: unknown) => {
        if (!signal.aborted) this.#log.warn({ err: error }, `${what} failed`);
        return PAUSE_AFTER_FAILURE_MS;
      });
      if (!signal.aborted) rest(pause);
    };
    const runIfDue = (aheadMs: number): Promise<void> => (latest = latest.then(() => run(aheadMs)));

    this.#loops.add(runIfDue);
    if (firstPauseMs > 0) rest(firstPauseMs);
    else void runIfDue(0);
    return () => {
      this.#loops.delete(runIfDue);
      stopper.abort();
      clearTimeout(timer);
      return latest;
    };
  }

  /** Runs now what would run within `aheadMs`, each loop once and after its round under way. */
  async runAhead(aheadMs: number): Promise<void> {
    await Promise.all([...this.#loops].map((runIfDue) => runIfDue(aheadMs)));
  }
}

export async function stopAll(stops: (() => Promise<void>)[]): Promise<void> {
  await Promise.all(stops.map((stop) => stop()));
}
