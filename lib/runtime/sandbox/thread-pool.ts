import { type Failure, toFailure } from "@/lib/platform/failure";
import { queueIsFull } from "./run-places";
import { SandboxThread, type ThreadOptions } from "./sandbox-thread";

export type PoolOptions = ThreadOptions & { maxThreads: number; maxQueued: number };

/** A job that needs a thread. `place` must adopt it and start its turn before returning. */
export type Applicant = { place: (thread: SandboxThread) => void; refuse: (failure: Failure) => void };

/** Gives each job a thread of its own while it can, and then the emptiest one that is not computing. */
export class ThreadPool {
  readonly #options: PoolOptions;
  readonly #threads = new Set<SandboxThread>();
  readonly #queue = new Set<Applicant>();
  #closedBy: Failure | undefined;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  get size(): number {
    return this.#threads.size;
  }

  apply(applicant: Applicant): void {
    if (this.#closedBy || this.#queue.size >= this.#options.maxQueued) {
      applicant.refuse(this.#closedBy ?? queueIsFull());
      return;
    }
    this.#queue.add(applicant);
    this.#dispatch();
  }

  withdraw(applicant: Applicant): void {
    this.#queue.delete(applicant);
  }

  async close(failure: Failure): Promise<void> {
    this.#closedBy = failure;
    this.#refuseAll(failure);
    await Promise.all([...this.#threads].map((thread) => thread.stop(failure)));
  }

  #refuseAll(failure: Failure): void {
    const applicants = [...this.#queue];
    this.#queue.clear();
    for (const applicant of applicants) applicant.refuse(failure);
  }

  #dispatch(): void {
    for (const applicant of this.#queue) {
      const thread = this.#choose();
      if (!thread) break;
      this.#queue.delete(applicant);
      applicant.place(thread);
    }
    while (this.size < this.#options.maxThreads && this.#queue.size > this.#countStarting()) this.#grow();
  }

  #countStarting(): number {
    return [...this.#threads].filter(({ state }) => state === "starting").length;
  }

  #choose(): SandboxThread | undefined {
    const [emptiest] = [...this.#threads]
      .filter(({ isFree }) => isFree)
      .sort((a, b) => a.jobCount - b.jobCount);
    const mustShare = this.size >= this.#options.maxThreads && this.#countStarting() === 0;
    return mustShare || emptiest?.jobCount === 0 ? emptiest : undefined;
  }

  #grow(): void {
    try {
      const thread = new SandboxThread(this.#options, (wasStarting) => {
        if (thread.failure) this.#threads.delete(thread);
        // The next thread would most likely fail to start too, and so on without end.
        if (thread.failure && wasStarting) this.#refuseAll(thread.failure);
        this.#dispatch();
      });
      this.#threads.add(thread);
    } catch (error) {
      this.#refuseAll(toFailure(error));
    }
  }
}
