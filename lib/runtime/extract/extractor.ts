import { Piscina } from "piscina";
import { Failure, messageOf } from "@/lib/platform/failure";
import { workerFile } from "@/lib/platform/paths";
import type { Extracted, ExtractJob } from "./extract.worker";

export const THREADS = 2;
export const MAX_MEMORY_MB = 512;
/** Counted here, since the pool's own limit overlooks jobs that have a signal. */
export const MAX_WAITING = 100;

function openPool(memoryMb: number): Piscina<ExtractJob, Extracted> {
  const pool = new Piscina<ExtractJob, Extracted>({
    filename: workerFile("extract"),
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: 30_000,
    resourceLimits: { maxOldGenerationSizeMb: memoryMb },
  });
  // An answer that crosses its job's abort comes as an error, which unheard would end the process.
  pool.on("error", () => {});
  return pool;
}

/** Reads PDFs and pages in worker threads, where a hostile file can be stopped and costs no other call. */
export class Extractor {
  readonly #memoryMb: number;
  #pool: Piscina<ExtractJob, Extracted> | undefined;
  #jobs = 0;

  constructor(memoryMb: number = MAX_MEMORY_MB) {
    this.#memoryMb = memoryMb;
  }

  async extract(job: ExtractJob, signal: AbortSignal): Promise<string> {
    if (this.#jobs >= THREADS + MAX_WAITING) throw new Failure("limit", "extract.crowded");
    this.#pool ??= openPool(this.#memoryMb);
    this.#jobs += 1;
    const extracted = await this.#pool
      .run(job, { signal })
      .catch((error: unknown) => {
        if (signal.aborted) throw signal.reason;
        throw new Failure("limit", "extract.too_large", { detail: messageOf(error) });
      })
      .finally(() => {
        this.#jobs -= 1;
      });
    if ("problem" in extracted) throw new Failure("business", extracted.problem);
    return extracted.text;
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }
}
