import { Worker } from "node:worker_threads";
import { NUMBER_MARK } from "@/lib/platform/exact-json";
import { Failure, messageOf } from "@/lib/platform/failure";
import { workerFile } from "@/lib/platform/paths";
import type { Report, ThreadMessage, Turn } from "./protocol";

export type ThreadOptions = {
  /** The longest that a turn may go unanswered. */
  silenceMs: number;
  idleMs: number;
};

type PendingTurn = { turn: Turn; resolve: (report: Report) => void };

/** One worker thread, and the jobs that live on it. */
export class SandboxThread {
  state: "starting" | "ready" | "stopped" = "starting";
  /** Why it stopped. */
  failure: Failure | undefined;
  readonly #worker: Worker;
  readonly #options: ThreadOptions;
  readonly #onChange: (wasStarting: boolean) => void;
  readonly #jobs = new Map<number, (failure: Failure) => void>();
  #waiting: PendingTurn[] = [];
  #current: PendingTurn | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(options: ThreadOptions, onChange: (wasStarting: boolean) => void) {
    this.#options = options;
    this.#onChange = onChange;
    this.#worker = new Worker(workerFile("sandbox"), {
      env: process.env.TZ ? { TZ: process.env.TZ } : {},
      execArgv: [],
      workerData: { numberMark: NUMBER_MARK },
      // QuickJS counts only its own stack. The thread's must be the one that lasts longer.
      resourceLimits: { stackSizeMb: 32, maxYoungGenerationSizeMb: 8 },
    });
    this.#worker.on("message", (message: Report | "ready") => this.#receive(message));
    this.#worker.on("error", (error) => this.#lose(messageOf(error)));
    this.#worker.on("exit", (code) => this.#lose(`it exited with code ${code}`));
  }

  get jobCount(): number {
    return this.#jobs.size;
  }

  get isFree(): boolean {
    return this.state === "ready" && !this.#current;
  }

  /** `onLost` is called if the thread stops while the job lives on it. */
  adopt(jobId: number, onLost: (failure: Failure) => void): void {
    this.#jobs.set(jobId, onLost);
    this.#worker.ref();
  }

  /** Never settles if the job is released or lost first. */
  take(turn: Turn): Promise<Report> {
    return new Promise((resolve) => {
      this.#waiting.push({ turn, resolve });
      this.#advance();
    });
  }

  release(jobId: number): void {
    if (!this.#jobs.delete(jobId)) return;
    this.#waiting = this.#waiting.filter(({ turn }) => turn.jobId !== jobId);
    this.#worker.postMessage({ type: "drop", jobId } satisfies ThreadMessage);
    this.#advance();
    this.#onChange(false);
  }

  async stop(failure: Failure): Promise<void> {
    if (this.state !== "stopped") {
      const wasStarting = this.state === "starting";
      this.state = "stopped";
      this.failure = failure;
      clearTimeout(this.#timer);
      const jobs = [...this.#jobs.values()];
      this.#jobs.clear();
      for (const onLost of jobs) onLost(failure);
      this.#onChange(wasStarting);
    }
    await this.#worker.terminate();
  }

  #lose(reason: string): void {
    void this.stop(new Failure("internal", "sandbox.thread_lost", { reason }));
  }

  #receive(message: Report | "ready"): void {
    if (this.state === "stopped") return;
    if (message === "ready") this.state = "ready";
    else this.#current?.resolve(message);
    this.#current = undefined;
    this.#advance();
    // After the job has read its report, so that a finished one no longer counts.
    queueMicrotask(() => this.#onChange(false));
  }

  #advance(): void {
    if (!this.isFree) return;
    clearTimeout(this.#timer);
    this.#current = this.#waiting.shift();
    if (this.#current) {
      this.#worker.postMessage(this.#current.turn);
      this.#watch(this.#current);
    } else if (this.#jobs.size === 0) {
      this.#worker.unref();
      this.#timer = setTimeout(() => this.#lose("it was idle"), this.#options.idleMs).unref();
    }
  }

  /** The thread enforces the CPU limit itself. This is for when that fails. */
  #watch(pending: PendingTurn): void {
    const terminate = (): void => {
      if (this.#current !== pending) return;
      const onLost = this.#jobs.get(pending.turn.jobId);
      this.#jobs.delete(pending.turn.jobId);
      this.#lose("other code on it was stuck");
      onLost?.(new Failure("timeout", "code.stuck"));
    };
    // If it was this thread that stalled, the report is already there, and is read before an immediate.
    this.#timer = setTimeout(() => setImmediate(terminate), this.#options.silenceMs).unref();
  }
}
