import { setMaxListeners } from "node:events";
import { Failure } from "@/lib/platform/failure";

export function queueIsFull(): Failure {
  return new Failure("limit", "sandbox.crowded");
}

/** Bounds how many runs are in progress, and so how much memory they hold. */
export class RunPlaces {
  readonly #maxQueued: number;
  readonly #queue = new Set<() => void>();
  #places: number;

  constructor(places: number, maxQueued: number) {
    this.#places = places;
    this.#maxQueued = maxQueued;
  }

  async admit<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    if (this.#places > 0) this.#places--;
    else await this.#wait(signal);
    try {
      return await work();
    } finally {
      const [next] = this.#queue;
      if (next) next();
      else this.#places++;
    }
  }

  #wait(signal: AbortSignal): Promise<void> {
    if (this.#queue.size >= this.#maxQueued) throw queueIsFull();
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        this.#queue.delete(enter);
        reject(signal.reason);
      };
      const enter = (): void => {
        this.#queue.delete(enter);
        signal.removeEventListener("abort", giveUp);
        resolve();
      };
      this.#queue.add(enter);
      setMaxListeners(0, signal);
      signal.addEventListener("abort", giveUp, { once: true });
    });
  }
}
