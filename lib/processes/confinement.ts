import { homedir, tmpdir } from "node:os";
import type { Config } from "@/lib/platform/config";
import { Failure, toFailure } from "@/lib/platform/failure";
import { Box, type Ground } from "./box";
import { findPython, type Python } from "./find-python";
import { around, installationOf, realPaths, SYSTEM_PATHS } from "./grants";
import { PROCESS_LIMITS, type ProcessLimits } from "./limits";

/** After this long, a machine that lacked something is looked at again, so that installing it needs no restart. */
const LOOK_AGAIN_MS = 5_000;

/** Runs other people's programs inside the operating system's sandbox. It starts nothing until it is asked to. */
export class Confinement {
  readonly limits: ProcessLimits;
  readonly #config: Config;
  readonly #boxes = new Set<Box>();
  #ground: Promise<Ground> | undefined;
  #isClosed = false;

  constructor(config: Config) {
    this.#config = config;
    this.limits = { ...PROCESS_LIMITS, memory: config.processes.memoryMb ?? PROCESS_LIMITS.memory };
  }

  /** Rejects with a `Failure` that says what to install, where there is no Python or no sandbox. */
  async python(): Promise<Python> {
    return (await this.#prepare()).python;
  }

  whyUnavailable(): Promise<Failure | undefined> {
    return this.#prepare().then(() => undefined, toFailure);
  }

  /** Rejects as `python` does. Close the box when its program's results have been read. */
  async open(): Promise<Box> {
    const box: Box = await Box.open(await this.#prepare(), () => this.#boxes.delete(box));
    this.#boxes.add(box);
    if (!this.#isClosed) return box;
    await box.close();
    throw new Failure("internal", "server.shutting_down");
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#boxes].map((box) => box.close()));
  }

  #prepare(): Promise<Ground> {
    this.#ground ??= this.#survey().catch((error: unknown) => {
      setTimeout(() => {
        this.#ground = undefined;
      }, LOOK_AGAIN_MS).unref();
      throw error;
    });
    return this.#ground;
  }

  async #survey(): Promise<Ground> {
    const { dataDir, skillsDir, appRoot, processes } = this.#config;
    const python = await findPython(processes.python);
    // A server may be installed under /usr/lib, or keep its data there.
    const hidden = realPaths([dataDir, skillsDir, appRoot, processes.cacheDir, tmpdir(), homedir()]);
    const programs = [...installationOf(python.path), ...python.folders, ...installationOf(process.execPath)];
    const system = realPaths([...SYSTEM_PATHS, ...programs]).flatMap((path) => around(hidden, path));
    return { python, system, hidden, limits: this.limits };
  }
}
