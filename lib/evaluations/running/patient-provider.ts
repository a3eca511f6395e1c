import { setTimeout as sleep } from "node:timers/promises";
import type { ChosenModel } from "@/lib/chat/provider/choose-model";
import { LoopFault } from "@/lib/chat/provider/dialect";
import { Provider } from "@/lib/chat/provider/provider";
import { type Usage, usageOf } from "@/lib/evaluations/usage";
import type { RuntimeServices } from "@/lib/runtime/services";

const RATE_LIMIT = { waits: 3, firstMs: 500, mostMs: 30_000 };

/** For work that nobody sits and waits for: it waits out a rate limit, and counts its requests. */
export class PatientProvider extends Provider {
  readonly chosen: ChosenModel;
  protected reused = 0;
  #requests = 0;

  constructor(
    { spending }: RuntimeServices,
    chosen: ChosenModel,
    agent: string,
    skill: string | null = null,
  ) {
    super(chosen, { spending, purpose: "evaluation", agent, user: null, skill });
    this.chosen = chosen;
  }

  get usage(): Usage {
    return usageOf(this.chosen, this.spent, this.#requests, this.reused);
  }

  override async *ask(...[body, signal, asking]: Parameters<Provider["ask"]>): ReturnType<Provider["ask"]> {
    this.#requests++;
    for (let waits = 0; ; waits++) {
      try {
        return yield* super.ask(body, signal, asking);
      } catch (fault) {
        const { kind, transient, retry_after_seconds = 0 } = fault instanceof LoopFault ? fault.error : {};
        if (kind !== "provider_rate_limit" || !transient || waits === RATE_LIMIT.waits) throw fault;
        const ms = Math.max(retry_after_seconds * 1_000, RATE_LIMIT.firstMs * 2 ** waits);
        await sleep(Math.min(ms, RATE_LIMIT.mostMs), undefined, { signal });
      }
    }
  }
}
