import { EventEmitter } from "node:events";
import { LRUCache } from "lru-cache";
import { type Failure, toFailure } from "@/lib/platform/failure";

/** How an attempt ended. */
export type Attempt = { lock: string } | { failure: Failure };

const RETRY_MS = 60_000;

/** Locks and installs that nobody waits for. It emits `news` when asking again would give another answer. */
export class Attempts extends EventEmitter<{ news: [] }> {
  readonly #running = new Set<string>();
  readonly #ended = new LRUCache<string, Attempt>({ max: 2_000 });
  readonly #isDue = new Set<string>();

  /** Undefined until `run` has ended. While a failure is tried again, it is still the answer. */
  ask(key: string, run: () => Promise<string>): Attempt | undefined {
    const ended = this.#ended.get(key);
    if (!this.#running.has(key) && (!ended || this.#isDue.delete(key))) void this.#run(key, run);
    return ended;
  }

  /** The next to ask about a failure has it tried again. */
  retryFailures(): void {
    for (const [key, attempt] of this.#ended) if ("failure" in attempt) this.#isDue.add(key);
  }

  async #run(key: string, run: () => Promise<string>): Promise<void> {
    this.#running.add(key);
    const attempt: Attempt = await run().then(
      (lock) => ({ lock }),
      (error: unknown) => ({ failure: toFailure(error) }),
    );
    this.#running.delete(key);
    this.#ended.set(key, attempt);
    this.emit("news");
    if ("lock" in attempt || !attempt.failure.transient) return;
    setTimeout(() => {
      this.#isDue.add(key);
      this.emit("news");
    }, RETRY_MS).unref();
  }
}
