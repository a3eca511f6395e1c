import { join } from "node:path";
import { noop } from "es-toolkit";
import type { Config } from "@/lib/platform/config";
import { Failure, messageOf, toFailure } from "@/lib/platform/failure";
import { describeProblems } from "@/lib/platform/refusal";
import type { Confinement } from "@/lib/processes/confinement";
import { keyOf } from "@/lib/processes/key-of";
import { Attempts } from "./attempts";
import { checkPython } from "./check-python";
import { PACKAGE_LIMITS } from "./limits";
import { lockFits, originsOf } from "./lock-fits";
import { lockIn, type Pin, readLock, writeLock } from "./lock-format";
import { diskFull } from "./pip-failure";
import { type Needs, needsOf, type Packaged } from "./read-needs";
import { type Order, runPip } from "./run-pip";
import { type Environment, Shelf } from "./shelf";
import { type Progress, type Step, Work } from "./work";

export type { Environment };

/** For this long, the same requirements get the same lock without asking the index. */
const FRESH_MS = 24 * 3_600_000;

/** Stops waiting when the signal says so, and leaves the work to go on for others. */
function waitFor<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal?.reason);
    if (signal?.aborted) giveUp();
    signal?.addEventListener("abort", giveUp, { once: true });
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", giveUp));
  });
}

function blameCache(error: unknown): never {
  if (error instanceof Failure) throw error;
  if (/ENOSPC|No space left/.test(messageOf(error))) throw diskFull();
  throw new Failure("internal", "packages.bad_cache", { detail: messageOf(error), transient: true });
}

/** Hashes that a requirement gives are the only ones that its pin may have. */
function withGivenHashes(pin: Pin, { requirements }: Needs): Pin {
  const given = requirements.filter(({ name, hashes }) => name === pin.name && hashes.length > 0);
  const hashes = pin.hashes.filter((hash) => given.every((each) => each.hashes.includes(hash)));
  if (hashes.length > 0) return { ...pin, hashes };
  throw new Failure("unmet_dependency", "packages.no_such_hash", { name: pin.name, version: pin.version });
}

/** Turns requirements into locks, and locks into environments. Every method rejects with a `Failure` that says why. */
export class Environments {
  /** For callers that cannot wait. */
  readonly attempts = new Attempts();
  readonly #mirror: string | undefined;
  readonly #confinement: Confinement;
  readonly #shelf: Shelf;
  readonly #resolves = new Work<string>();
  readonly #installs = new Work<Environment>();
  /** Apart, so that a skill with no packages never queues behind others' installs. */
  readonly #bare = new Work<Environment>();
  readonly #pinsByVersion = new WeakMap<Packaged, Pins>();

  constructor({ processes }: Pick<Config, "processes">, confinement: Confinement) {
    this.#mirror = processes.pythonIndexUrl;
    this.#confinement = confinement;
    this.#shelf = new Shelf(join(processes.cacheDir, "python"));
  }

  /** The environment that a version runs in, made on first use. It refuses one whose lock is not its requirements'. */
  async for(version: Packaged, signal?: AbortSignal): Promise<Environment> {
    return this.#environment(await this.#pinsOf(version), signal, version.name);
  }

  /** The environment of a lock. With no lock, it has the standard library alone. */
  async of(lock: string | undefined, signal?: AbortSignal): Promise<Environment> {
    return this.#environment(pinsOf(lock), signal);
  }

  /** Why no lock could make a version run on this server. */
  whyUnfit(version: Packaged): Promise<Failure | undefined> {
    return this.#soundNeeds(version).then(() => undefined, toFailure);
  }

  async isInstalled(version: Packaged): Promise<boolean> {
    return Boolean(this.#shelf.find(await this.#keyOf(await this.#pinsOf(version))));
  }

  /** A lock for a version's requirements. It keeps the versions in `earlier` if it can. `newest` asks the index anew. */
  async lock(
    version: Packaged,
    { earlier, newest }: { earlier?: string; newest?: boolean } = {},
  ): Promise<string> {
    const needs = await this.#soundNeeds(version);
    const preferred = newest ? [] : lockIn(earlier).pins.map((pin) => `${pin.name}==${pin.version}`);
    const key = keyOf([(await this.#confinement.python()).tag, this.#mirror, originsOf(needs), preferred]);
    const recalled = newest ? undefined : await this.#shelf.recall(key);
    const last = lockFits(recalled?.lock, needs) ? recalled : undefined;
    if (last && last.ageMs < FRESH_MS) return last.lock;
    return this.#resolves
      .share(key, version.name, async (onStep) => {
        onStep({ stage: "resolving" });
        const lock = await this.#resolve(needs, preferred, onStep);
        await this.#shelf.remember(key, lock).catch(noop);
        return lock;
      })
      .catch((failure: Failure) => (last && failure.transient ? last.lock : Promise.reject(failure)));
  }

  /** What this process is resolving and installing now. */
  progress(): Progress[] {
    return [...this.#resolves.progress(), ...this.#installs.progress()];
  }

  sweep(): Promise<void> {
    return this.#shelf.sweep();
  }

  /** Close the confinement first, which ends pip. This waits until what it left is cleared away. */
  async close(): Promise<void> {
    await Promise.all([this.#resolves.ended(), this.#installs.ended(), this.#bare.ended()]);
  }

  async #soundNeeds(version: Packaged): Promise<Needs> {
    const needs = needsOf(version);
    const problems = [...needs.problems, ...checkPython(needs, (await this.#confinement.python()).version)];
    if (problems.length === 0) return needs;
    throw new Failure("unmet_dependency", "input.problems", {
      problems: describeProblems(problems),
      fields: problems,
    });
  }

  async #pinsOf(version: Packaged): Promise<Pins> {
    const known = this.#pinsByVersion.get(version);
    if (known) return known;
    const needs = await this.#soundNeeds(version);
    const lock = needs.requirements.length > 0 ? (version.python_lock ?? "") : undefined;
    if (lock !== undefined && !lockFits(lock, needs))
      throw new Failure("unmet_dependency", "packages.not_locked");
    const pins = pinsOf(lock);
    this.#pinsByVersion.set(version, pins);
    return pins;
  }

  async #keyOf({ digest }: Pins): Promise<string> {
    const { path, tag } = await this.#confinement.python();
    return keyOf([tag, path, digest]);
  }

  async #environment(pins: Pins, signal?: AbortSignal, skill?: string): Promise<Environment> {
    const key = await this.#keyOf(pins);
    const found = this.#shelf.find(key);
    if (found) return found;
    const { path } = await this.#confinement.python();
    const lock = pins.text;
    const built = (lock ? this.#installs : this.#bare).share(key, skill, async (onStep) => {
      onStep({ stage: "downloading" });
      const fill = (into: Environment): Promise<Pin[]> => this.#pip(into, { job: "install", lock }, onStep);
      return this.#shelf.find(key) ?? this.#shelf.build(key, path, lock ? fill : undefined).catch(blameCache);
    });
    return waitFor(built, signal);
  }

  async #resolve(needs: Needs, preferred: string[], onStep: (step: Step) => void): Promise<string> {
    const requirements = needs.requirements.map(({ text }) => text);
    const constraints = needs.constraints.map(({ text }) => text.replace(/\[.*?\]/, ""));
    const order: Order = { job: "resolve", requirements, constraints, preferred };
    const pins = await this.#pip(await this.of(undefined), order, onStep);
    const lock = writeLock({
      origins: originsOf(needs),
      pins: pins.map((pin) => withGivenHashes(pin, needs)),
    });
    if (lockFits(lock, needs) && lock.length <= PACKAGE_LIMITS.lockLength) return lock;
    throw new Failure("limit", "packages.too_many", { max: PACKAGE_LIMITS.packages });
  }

  #pip(environment: Environment, order: Order, onStep: (step: Step) => void): Promise<Pin[]> {
    return runPip({ confinement: this.#confinement, mirror: this.#mirror, environment, onStep }, order);
  }
}

/** A lock without its origins, so that locks of the same packages share an environment. */
type Pins = { text: string; digest: string };

function pinsOf(text: string | undefined): Pins {
  const lock = text ? readLock(text) : { pins: [] };
  if ("badLine" in lock) throw new Failure("unmet_dependency", "packages.bad_lock", { line: lock.badLine });
  const bare = writeLock({ origins: [], pins: lock.pins });
  return { text: bare, digest: keyOf(bare) };
}
