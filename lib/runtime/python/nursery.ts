import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { mapKeys, noop } from "es-toolkit";
import { NUMBER_MARK } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { pythonFile } from "@/lib/platform/paths";
import type { Box } from "@/lib/processes/box";
import type { Confinement } from "@/lib/processes/confinement";
import { keyOf } from "@/lib/processes/key-of";
import type { Environment } from "@/lib/processes/packages/environments";
import type { Program } from "@/lib/processes/program";
import { writeFiles } from "@/lib/processes/write-files";
import { type Relay, trustEnv } from "@/lib/runtime/relay/relay";
import type { SkillDefinition } from "@/lib/skills/document";
import { CallProcess } from "./call-process";

export type Code = Pick<SkillDefinition, "name" | "files" | "shared_files">;

/** `forks` is false where a sandbox cannot be narrowed, as on macOS. The warm process then serves one call itself. */
export type NurseryPlan = { environment: Environment; preloads: string[]; forks: boolean };

const SPARES = 2;
const MAX_VERSIONS = 1_000;
/** A call's id in 15 digits, and which of its two sockets this is. */
const PREAMBLE_BYTES = 16;
const KEPT_STDERR = 4_000;

const ONE_THREAD = ["OPENBLAS", "OMP", "MKL", "NUMEXPR"].map((library) => [`${library}_NUM_THREADS`, "1"]);
export const PYTHON_ENV = {
  ...Object.fromEntries(ONE_THREAD),
  // The order of a set must be the same in a shadow run, on any replica.
  PYTHONHASHSEED: "0",
  PYTHONUTF8: "1",
  PYTHONDONTWRITEBYTECODE: "1",
};

const codeKeys = new WeakMap<Code, string>();

/** A warm Python with some packages imported, and the processes that it forks ahead of their calls. */
export class Nursery {
  readonly #box: Box;
  readonly #forks: boolean;
  readonly #server: Server = createServer((socket) => this.#accept(socket));
  readonly #processes = new Map<number, CallProcess>();
  readonly #spares: CallProcess[] = [];
  readonly #versions = new Map<string, Promise<string>>();
  #program!: Program;
  #lastId = 0;
  #isOver = false;

  private constructor(box: Box, forks: boolean) {
    this.#box = box;
    this.#forks = forks;
  }

  static async open(confinement: Confinement, relay: Relay, plan: NurseryPlan): Promise<Nursery> {
    const nursery = new Nursery(await confinement.open(), plan.forks);
    await nursery.#start(confinement, relay, plan).catch(async (error: unknown) => {
      await nursery.close();
      throw error;
    });
    return nursery;
  }

  /** It takes no more calls. */
  get isSpent(): boolean {
    return this.#isOver || this.#versions.size >= MAX_VERSIONS;
  }

  /** The folder that holds a version's own folder and `_shared`. */
  folderOf(code: Code): Promise<string> {
    const { name, files, shared_files = {} } = code;
    const key = codeKeys.get(code) ?? keyOf([name, files, shared_files]);
    codeKeys.set(code, key);
    const folder = join(this.#box.files, key);
    const all = {
      ...mapKeys(shared_files, (_text, path) => `_shared/${path}`),
      ...mapKeys(files, (_content, path) => `${name}/${path}`),
    };
    const writing = this.#versions.get(key) ?? writeFiles(folder, all).then(() => folder);
    this.#versions.set(key, writing);
    writing.catch(() => this.#versions.delete(key));
    return writing;
  }

  take(): CallProcess {
    while (this.#spares[0]?.isGone) this.#spares.shift()?.stop();
    return this.#spares.shift() ?? this.#fork();
  }

  /** Forks ahead. It is left until a call has ended, so that the two do not compete for a processor. */
  refill(): void {
    while (this.#forks && !this.#isOver && this.#spares.length < SPARES) this.#spares.push(this.#fork());
  }

  async close(): Promise<void> {
    this.#isOver = true;
    this.#server.close();
    for (const each of this.#processes.values()) each.stop();
    await this.#box.close();
  }

  async #start({ limits }: Confinement, relay: Relay, { environment, preloads }: NurseryPlan): Promise<void> {
    const box = this.#box;
    const started = await relay.start();
    const [calls, socket] = [`${box.folder}/calls`, `${box.folder}/s`];
    const [settingFile, certificate] = [join(box.files, "setting.json"), join(box.files, "relay.pem")];
    const read = [environment.folder, pythonFile("")];
    const setting = {
      calls,
      read: [...box.readable(read), certificate, box.scratch],
      preloads,
      mark: NUMBER_MARK,
      limits,
      forks: this.#forks,
    };
    await Promise.all([
      mkdir(calls),
      writeFile(certificate, started.certificate),
      writeFile(settingFile, JSON.stringify(setting)),
      once(this.#server.listen(socket), "listening"),
    ]);
    this.#program = box.start({
      command: [environment.python, pythonFile("run_calls.py"), settingFile],
      env: { ...PYTHON_ENV, ...trustEnv(certificate) },
      network: started.port,
      path: [join(environment.folder, "bin")],
      read,
      write: [box.files, calls],
      calls: socket,
    });
    this.#watch(this.#program);
    if (!this.#forks) this.#spares.push(this.#fork());
  }

  #watch(program: Program): void {
    let stderr = "";
    program.stdout.resume();
    program.stderr.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk.toString()).slice(-KEPT_STDERR);
    });
    program.on("stopped", (id, failure) => {
      this.#processes.get(id)?.noteGone(failure);
      this.#processes.delete(id);
    });
    void program.ended.then(({ failure }) => {
      this.#isOver = true;
      const why = failure ?? new Failure("internal", "python.died", { detail: stderr || undefined });
      for (const each of this.#processes.values()) each.noteGone(why);
    });
  }

  #fork(): CallProcess {
    const id = ++this.#lastId;
    const forked = new CallProcess(() => this.#program.stop(this.#forks ? id : undefined));
    this.#processes.set(id, forked);
    if (this.#isOver) forked.noteGone(undefined);
    else this.#program.fork(id);
    return forked;
  }

  #accept(socket: Socket): void {
    socket.on("error", noop).once("readable", () => {
      const preamble = String(socket.read(PREAMBLE_BYTES));
      const forked = this.#processes.get(Number(preamble.slice(0, -1)));
      if (forked) forked.attach(socket, preamble.endsWith("0"));
      else socket.destroy();
    });
  }
}
