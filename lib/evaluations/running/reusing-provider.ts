import type { Reply } from "@/lib/chat/provider/dialect";
import type { Provider } from "@/lib/chat/provider/provider";
import { modelOf } from "@/lib/evaluations/make-setting";
import type { Setting, Side } from "@/lib/evaluations/plan";
import type { RuntimeServices } from "@/lib/runtime/services";
import { answerKey, keepAnswer, recallAnswer } from "./known-answers";
import { PatientProvider } from "./patient-provider";

/** What a case's two sides share. `beforeRequest` may abort the signal, and then the request is not sent. */
export type Shared = { heard: Map<string, Reply>; beforeRequest: () => void };

/**
 * One side's line for one case. A request that a baseline has made before gets the same answer, so a case that a
 * change does not touch costs nothing more, and cannot differ by chance.
 */
export class ReusingProvider extends PatientProvider {
  run = 0;
  readonly #services: RuntimeServices;
  readonly #side: Side;
  readonly #shared: Shared;

  constructor(services: RuntimeServices, setting: Setting, side: Side, shared: Shared) {
    super(services, modelOf(services, setting.models[side]), setting.agent);
    this.#services = services;
    this.#side = side;
    this.#shared = shared;
  }

  override async *ask(...[body, signal, asking]: Parameters<Provider["ask"]>): ReturnType<Provider["ask"]> {
    const key = answerKey(this.#services, this.chosen, body, this.run);
    const { heard, beforeRequest } = this.#shared;
    const known = heard.get(key) ?? (await recallAnswer(this.#services, key));
    if (!known) beforeRequest();
    signal.throwIfAborted();
    const reply = known ?? (yield* super.ask(body, signal, asking));
    if (known) this.reused++;
    else if (reply && this.#side === "baseline") await keepAnswer(this.#services, key, reply);
    if (reply) heard.set(key, reply);
    return reply;
  }
}
