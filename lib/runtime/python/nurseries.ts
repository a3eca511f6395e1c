import { noop } from "es-toolkit";
import { Failure } from "@/lib/platform/failure";
import type { Confinement } from "@/lib/processes/confinement";
import type { Relay } from "@/lib/runtime/relay/relay";
import { PYTHON_LIMITS } from "./limits";
import { Nursery, type NurseryPlan } from "./nursery";

type Kept = { opening: Promise<Nursery>; nursery?: Nursery; users: number; idle?: NodeJS.Timeout };

/** Skills with the same packages share one. Only a few are kept, so idle memory does not grow with the library. */
export class Nurseries {
  readonly #confinement: Confinement;
  readonly #relay: Relay;
  /** The one used longest ago comes first. */
  readonly #kept = new Map<string, Kept>();
  readonly #open = new Set<Kept>();
  #isClosed = false;

  constructor(confinement: Confinement, relay: Relay) {
    this.#relay = relay;
    this.#confinement = confinement;
  }

  async use<Result>(plan: NurseryPlan, work: (nursery: Nursery) => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw new Failure("internal", "server.shutting_down");
    const key = [plan.environment.folder, ...plan.preloads].join(" ");
    const kept = this.#keep(key, plan);
    kept.users += 1;
    if (!plan.forks) {
      this.#retire(key);
      this.#keep(key, plan);
    }
    try {
      return await work(await kept.opening);
    } finally {
      kept.users -= 1;
      if (this.#kept.get(key) !== kept) this.#closeIfUnused(kept);
      else if (kept.nursery) kept.nursery.refill();
      else this.#retire(key);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#open].map((kept) => this.#close(kept)));
  }

  #keep(key: string, plan: NurseryPlan): Kept {
    if (this.#kept.get(key)?.nursery?.isSpent) this.#retire(key);
    const kept = this.#kept.get(key) ?? this.#start(plan);
    this.#kept.delete(key);
    this.#kept.set(key, kept);
    kept.idle?.refresh();
    kept.idle ??= setTimeout(() => this.#retire(key), PYTHON_LIMITS.idleMs).unref();
    for (const oldest of [...this.#kept.keys()].slice(0, -PYTHON_LIMITS.warm)) this.#retire(oldest);
    return kept;
  }

  #start(plan: NurseryPlan): Kept {
    const kept: Kept = { opening: Nursery.open(this.#confinement, this.#relay, plan), users: 0 };
    kept.opening.then((nursery) => Object.assign(kept, { nursery }), noop);
    this.#open.add(kept);
    return kept;
  }

  /** Its calls go on to their end. */
  #retire(key: string): void {
    const kept = this.#kept.get(key);
    if (!kept) return;
    this.#kept.delete(key);
    clearTimeout(kept.idle);
    this.#closeIfUnused(kept);
  }

  #closeIfUnused(kept: Kept): void {
    if (kept.users === 0) void this.#close(kept);
  }

  async #close(kept: Kept): Promise<void> {
    clearTimeout(kept.idle);
    await kept.opening.then((nursery) => nursery.close(), noop);
    this.#open.delete(kept);
  }
}
