import { range } from "es-toolkit";
import { writeJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import type { Site } from "@/lib/runtime/frame";
import { openArtifact } from "@/lib/runtime/frame-artifacts";
import { LIMITS } from "@/lib/runtime/sandbox/limits";
import type { JobDraws } from "@/lib/runtime/sandbox/sandbox";
import { Dealer } from "@/lib/runtime/sandbox/thread/dealer";
import type { CodeCall } from "@/lib/runtime/steps/code-call";
import { carry } from "@/lib/runtime/value-limits";
import type { Question } from "./protocol";

const KEY_DRAWS = 5;
const MAX_DRAWS = 2 * LIMITS.notedDraws;

/** QuickJS's jobs count upwards, and no two jobs of a shadow run may share an id. */
let lastJobId = 0;

/** Answers what one Python call asks, and deals its chance as QuickJS's is dealt, so that a port compares equal. */
export class PythonHost {
  readonly #site: Site;
  readonly #call: CodeCall;
  readonly #draws: JobDraws | undefined;
  readonly #dealer: Dealer | undefined;
  #calls = 0;
  #drawn = 0;

  constructor(site: Site, call: CodeCall) {
    this.#site = site;
    this.#call = call;
    this.#draws = site.run.frame.draws?.at(site.run, site.stepId);
    this.#dealer = this.#draws && new Dealer(--lastJobId, this.#draws);
  }

  /** For the job. `seed` is that of Python's own generator. */
  chance(): { chance: "note" | "replay" | null; seed?: number } {
    if (!this.#draws) return { chance: null };
    return {
      chance: this.#draws.deal ? "replay" : "note",
      seed: this.#draw((dealer) => dealer.random()).result,
    };
  }

  /** Its calls through `context` and its requests through the relay alike. */
  readonly call: CodeCall = async (method, args, _order, relayed) => {
    if (!this.#dealer) return this.#call(method, args, undefined, relayed);
    const id = ++this.#calls;
    const cause = this.#dealer.waitFor(id, method + writeJson(args));
    return this.#call(method, args, { id, cause }, relayed).finally(() => this.#dealer?.wake(id));
  };

  async answer(question: Exclude<Question, { type: "why_refused" }>): Promise<Json> {
    if (question.type === "call") return this.call(question.method, question.args);
    if (question.type === "bytes") {
      const { frame } = this.#site.run;
      const { bytes } = await openArtifact(frame, question.artifact);
      carry(frame, bytes.length);
      return bytes.toString("hex");
    }
    if (question.kind === "uuid") return this.#draw((dealer) => dealer.uuid()).result;
    if (question.kind === "key")
      return this.#draw((dealer) => range(KEY_DRAWS).map(() => dealer.random())).result.join();
    const { result, drawn } = this.#draw(() => Date.now());
    return [result, drawn.length > 0];
  }

  #draw<Result>(work: (dealer: Dealer) => Result): { result: Result; drawn: unknown[] } {
    const dealer = this.#dealer;
    if (!dealer || ++this.#drawn > MAX_DRAWS)
      throw new Failure("internal", "code.no_such_method", { method: "draw" });
    const turn = dealer.turn(() => work(dealer));
    this.#draws?.keep(turn.drawn);
    return turn;
  }
}
