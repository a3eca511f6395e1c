import { setMaxListeners } from "node:events";
import { noop } from "es-toolkit";
import { withDeadline } from "@/lib/platform/deadline";
import { Failure } from "@/lib/platform/failure";
import { say } from "@/lib/platform/message";
import type { Confinement } from "@/lib/processes/confinement";
import type { Environments } from "@/lib/processes/packages/environments";
import type { Relay } from "@/lib/runtime/relay/relay";
import { RunPlaces } from "@/lib/runtime/sandbox/run-places";
import type { SkillDefinition } from "@/lib/skills/document";
import { converse, type Listener } from "./converse";
import { PYTHON_LIMITS } from "./limits";
import { Nurseries } from "./nurseries";
import type { NurseryPlan } from "./nursery";
import { findPreloads } from "./preloads";
import { type Ending, type PythonSyntaxError, syntaxErrorsSchema } from "./protocol";

type Lane = "top" | "nested" | "shadow";

export function laneOf({ depth, frame }: { depth: number; frame: { mode: string } }): Lane {
  if (depth > 0) return "nested";
  return frame.mode === "shadow" ? "shadow" : "top";
}

const CHECK_MS = 20_000;

/** Settles as `work` does, or with the signal's reason. */
function until<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  let abort = noop;
  // Parallel steps share one signal, which is no leak.
  setMaxListeners(0, signal);
  return new Promise<Result>((resolve, reject) => {
    abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject);
    signal.throwIfAborted();
  }).finally(() => signal.removeEventListener("abort", abort));
}

/** Gives each job a warm Python process of its own, inside the sandbox. */
export class PythonRunner {
  readonly #confinement: Confinement;
  readonly #environments: Environments;
  readonly #nurseries: Nurseries;
  readonly #forks: boolean;
  readonly #preloads = new WeakMap<SkillDefinition, string[]>();
  /** Live calls never wait behind shadow runs, or behind an editor's checks. */
  readonly #places = {
    top: new RunPlaces(PYTHON_LIMITS.running, PYTHON_LIMITS.waiting),
    nested: new RunPlaces(PYTHON_LIMITS.nested, 0),
    shadow: new RunPlaces(PYTHON_LIMITS.running, PYTHON_LIMITS.waiting),
    check: new RunPlaces(2, PYTHON_LIMITS.waiting),
  };

  constructor(
    {
      confinement,
      environments,
      relay,
    }: { confinement: Confinement; environments: Environments; relay: Relay },
    forks = process.platform === "linux",
  ) {
    this.#confinement = confinement;
    this.#environments = environments;
    this.#nurseries = new Nurseries(confinement, relay);
    this.#forks = forks;
  }

  /** `job` is as in python/_skillyard/guest/job.py, less its folder. */
  run(
    lane: Lane,
    definition: SkillDefinition,
    job: object,
    signal: AbortSignal,
    listener: Listener,
  ): Promise<Ending> {
    return this.inTurn(lane, signal, () => this.#serve(definition, job, signal, listener));
  }

  /** Scripts take their places from the same count. */
  inTurn<Result>(lane: Lane, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    return this.#places[lane].admit(signal, work);
  }

  /** Python's own syntax errors in these files, none of which is run. */
  async compile(files: Record<string, string>, parent?: AbortSignal): Promise<PythonSyntaxError[]> {
    const deadline = { ms: CHECK_MS, whyLate: () => say("sandbox.crowded"), parent };
    const check = Object.fromEntries(Object.entries(files).filter(([path]) => path.endsWith(".py")));
    const ending = await withDeadline(deadline, (signal) =>
      this.#places.check.admit(signal, () => this.#serve(undefined, { check }, signal)),
    );
    if (ending.type !== "value") throw new Failure("limit", "code.too_deep");
    return syntaxErrorsSchema.parse(ending.value);
  }

  /** Installs a version's packages and imports them, so that its next call is not charged for that. */
  async warmUp(definition: SkillDefinition, signal: AbortSignal): Promise<void> {
    await this.#serve(definition, { check: {} }, signal);
  }

  close(): Promise<void> {
    return this.#nurseries.close();
  }

  async #planFor(definition: SkillDefinition | undefined, signal: AbortSignal): Promise<NurseryPlan> {
    const environment = await (definition
      ? this.#environments.for(definition, signal)
      : this.#environments.of(undefined, signal));
    if (!definition?.python_lock) return { environment, preloads: [], forks: this.#forks };
    const { version } = await this.#confinement.python();
    const preloads = this.#preloads.get(definition) ?? (await findPreloads(definition, environment, version));
    this.#preloads.set(definition, preloads);
    return { environment, preloads, forks: this.#forks };
  }

  async #serve(
    definition: SkillDefinition | undefined,
    job: object,
    signal: AbortSignal,
    listener: Listener = {
      limits: this.#confinement.limits,
      answer: async () => null,
      log: noop,
      failures: new Map(),
    },
  ): Promise<Ending> {
    return this.#nurseries.use(await this.#planFor(definition, signal), async (nursery) => {
      const folder = definition && (await nursery.folderOf(definition));
      signal.throwIfAborted();
      const child = nursery.take();
      try {
        await until(signal, child.ready);
        return await until(signal, converse(child, { ...job, folder }, listener));
      } finally {
        child.stop();
      }
    });
  }
}
