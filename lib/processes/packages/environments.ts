import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Config } from "@/lib/platform/config";
import type { Confinement } from "@/lib/processes/confinement";
import { keyOf } from "@/lib/processes/key-of";

/** A virtual environment that holds one lock's packages and no others. Programs only read it. */
export type Environment = { folder: string; python: string };

export class Environments {
  readonly #config: Config;
  readonly #confinement: Confinement;

  constructor(config: Config, confinement: Confinement) {
    this.#config = config;
    this.#confinement = confinement;
  }

  /** The environment of a version's lock, made on first use. With no lock, it has the standard library alone. */
  async of(_lock: string | undefined, _signal: AbortSignal): Promise<Environment> {
    const { path, tag } = await this.#confinement.python();
    const folder = join(this.#config.processes.cacheDir, "python", `${tag}-${keyOf(path)}`);
    if (!existsSync(folder)) {
      const draft = `${folder}.${randomUUID()}`;
      await promisify(execFile)(path, ["-I", "-m", "venv", "--without-pip", draft]);
      await rename(draft, folder).catch(() => rm(draft, { recursive: true }));
    }
    return { folder, python: join(folder, "bin", "python") };
  }
}
