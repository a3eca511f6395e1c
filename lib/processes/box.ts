import { mkdir, realpath, rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { noop } from "es-toolkit";
import { makeSocketFolder } from "@/lib/platform/socket-folder";
import type { Python } from "./find-python";
import { around, realPaths } from "./grants";
import type { ProcessLimits } from "./limits";
import { type Plan, Program } from "./program";

export type Launch = Partial<Pick<Plan, "env" | "cwd" | "read" | "write" | "network" | "calls">> & {
  /** Its first word is a path, or is sought on the box's own PATH. */
  command: string[];
  /** Folders that come first on PATH. */
  path?: string[];
  limits?: Partial<ProcessLimits>;
};

/** What every box of one server has in common. */
export type Ground = { python: Python; system: string[]; hidden: string[]; limits: ProcessLimits };

const SYSTEM_PATH = [dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"];

/** The folder of one confined program. It may read `files` and write `scratch`, and sees no variable of the server's. */
export class Box {
  readonly folder: string;
  readonly files: string;
  readonly scratch: string;
  readonly #ground: Ground;
  readonly #onClose: () => void;
  #program: Program | undefined;
  #closed: Promise<void> | undefined;

  private constructor(folder: string, ground: Ground, onClose: () => void) {
    this.folder = folder;
    this.files = join(folder, "files");
    this.scratch = join(folder, "scratch");
    this.#ground = ground;
    this.#onClose = onClose;
  }

  static async open(ground: Ground, onClose: () => void): Promise<Box> {
    const box = new Box(await realpath(await makeSocketFolder("box")), ground, onClose);
    await Promise.all([mkdir(box.files), mkdir(box.scratch)]);
    return box;
  }

  /** What a program here may read, with `more`. */
  readable(more: string[] = []): string[] {
    const { system, hidden } = this.#ground;
    return [...system, ...realPaths(more).flatMap((path) => around(hidden, path))];
  }

  /** A box runs one program. By default it starts in `scratch`, with no network. */
  start({ command, env, path = [], read, write = [], limits, ...rest }: Launch): Program {
    if (this.#program || this.#closed) throw new Error("This box has been used.");
    const { python, hidden } = this.#ground;
    this.#program = new Program(python.path, {
      command,
      env: {
        PATH: [...path, ...SYSTEM_PATH].join(delimiter),
        HOME: this.scratch,
        TMPDIR: this.scratch,
        LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
        TZ: "UTC",
        // Git gives up when it may not read its system file.
        GIT_CONFIG_NOSYSTEM: "1",
        ...env,
      },
      cwd: rest.cwd ?? this.scratch,
      folder: this.folder,
      read: [...this.readable(read), this.files],
      write: [this.scratch, ...realPaths(write).flatMap((each) => around(hidden, each))],
      network: rest.network ?? "none",
      limits: { ...this.#ground.limits, ...limits },
      calls: rest.calls,
    });
    return this.#program;
  }

  /** Kills whatever still runs, and removes the folder. */
  close(): Promise<void> {
    this.#closed ??= Promise.resolve(this.#program?.close())
      .then(() => rm(this.folder, { recursive: true, force: true }))
      .catch(noop)
      .finally(this.#onClose);
    return this.#closed;
  }
}
