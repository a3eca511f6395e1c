import { setTimeout as sleep } from "node:timers/promises";
import stableStringify from "safe-stable-stringify";
import { Failure } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import type { SkillDefinition } from "@/lib/skills/document";
import { type DoorRequest, type Exchange, operationOf, pathOf } from "./exchange";
import { trustOf } from "./trusted-reads";

/** Where a shadow run had to end, for want of an answer. */
export type Halt = { kind: "write" | "read"; operation: string };

export type ReplayRules = {
  /** The versions whose capabilities and marks count, nested skills included. */
  released: SkillDefinition[];
  /** Whether an operator has accepted a kind of read that those never made. */
  accepts: (operation: string) => boolean;
  /** Makes even the recorded reads for real. */
  readsAnew?: boolean;
};

/** Added to a request that was cut short, so that a version with the same time limit runs out of time first. */
const CUT_SHORT_MARGIN_MS = 100;

function textOf({ action, connection, params }: DoorRequest): string {
  return stableStringify([action, connection, params]);
}

/**
 * The wait is real, so that parallel steps, timeouts and latency all come out as they would live.
 * Undefined for a run that outlasts the live call's patience.
 */
async function answerAsRecorded(
  { ms, answer, failure, cutShort }: Exchange,
  signal: AbortSignal,
): Promise<Json | undefined> {
  const wait = cutShort ? ms + CUT_SHORT_MARGIN_MS : ms;
  await sleep(wait, undefined, { signal }).catch(() => signal.throwIfAborted());
  if (cutShort) return undefined;
  if (failure) throw new Failure(failure.kind, failure.message, { transient: failure.transient });
  return answer ?? null;
}

/** The door's mode in a shadow run: it answers from the live call's tape, and lets no write out. */
export class Replay {
  /** What the run would have written, each with the live write whose answer it got. */
  readonly writes: { request: DoorRequest; match: Exchange | undefined }[] = [];
  halt: Halt | undefined;
  hasReadForReal = false;
  /** The version that runs. Each has circuit breakers of its own. */
  readonly version: SkillDefinition;
  readonly #tape: Exchange[];
  readonly #rules: ReplayRules;
  readonly #texts: Map<Exchange, string>;
  readonly #used = new Set<Exchange>();

  constructor(version: SkillDefinition, tape: Exchange[], rules: ReplayRules) {
    this.version = version;
    this.#tape = tape;
    this.#rules = rules;
    this.#texts = new Map(tape.map((exchange) => [exchange, textOf(exchange)]));
  }

  /** Undefined for a read that is to be made for real. */
  async answer(request: DoorRequest, signal: AbortSignal): Promise<Json | undefined> {
    if (this.halt) throw this.#haltAt(this.halt);
    const text = textOf(request);
    const same = this.#tape.filter((exchange) => this.#texts.get(exchange) === text);
    const trust = request.effect === "read" ? trustOf(request, this.#rules.released, this.#tape) : "write";
    const operation = operationOf(request);
    if (trust === "write") {
      const alike = this.#tape.filter((made) => made.effect !== "read" && operationOf(made) === operation);
      // Parallel writes come in any order.
      const samePlace = alike.filter((made) => pathOf(made) === pathOf(request));
      const match = this.#take([...same, ...samePlace, ...alike]);
      this.writes.push({ request, match });
      if (!match) throw this.#haltAt({ kind: "write", operation });
      const answer = await answerAsRecorded(match, signal);
      if (answer !== undefined) return answer;
      throw new Failure("timeout", `The live call got no answer to this write: ${operation}.`);
    }
    // A retry of a read that failed live gets a real second chance.
    const recorded = this.#take(same) ?? same.findLast(({ answer }) => answer !== undefined);
    if (recorded && !this.#rules.readsAnew) {
      const answer = await answerAsRecorded(recorded, signal);
      this.hasReadForReal ||= answer === undefined;
      return answer;
    }
    if (trust === "new" && !this.#rules.accepts(operation)) throw this.#haltAt({ kind: "read", operation });
    this.hasReadForReal = true;
    return undefined;
  }

  /** The live writes that this run did not make. */
  get missedWrites(): Exchange[] {
    return this.#tape.filter((exchange) => exchange.effect !== "read" && !this.#used.has(exchange));
  }

  #take(candidates: Exchange[]): Exchange | undefined {
    const exchange = candidates.find((candidate) => !this.#used.has(candidate));
    if (exchange) this.#used.add(exchange);
    return exchange;
  }

  #haltAt(halt: Halt): Failure {
    this.halt = halt;
    return new Failure(
      "denied",
      `The shadow run ended at a ${halt.kind} that the live call did not make: ${halt.operation}.`,
    );
  }
}
