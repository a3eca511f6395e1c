import { type ChildProcess, spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import { createInterface } from "node:readline";
import type { Duplex, Readable, Writable } from "node:stream";
import { noop } from "es-toolkit";
import { Failure } from "@/lib/platform/failure";
import { pythonFile } from "@/lib/platform/paths";
import type { ProcessLimits } from "./limits";

/** `none`, only the relay on this port of loopback, or whatever the server can reach. */
export type Network = "none" | number | "direct";

/** All that the warden is told. Every path is real and absolute. */
export type Plan = {
  command: string[];
  env: Record<string, string>;
  cwd: string;
  folder: string;
  read: string[];
  write: string[];
  network: Network;
  limits: ProcessLimits;
  /** Set for a program that forks calls: the socket that each call's channels lead to. */
  calls?: string;
};

/** With `failure`, it passed a limit or could not start. `code` is 128 plus the signal's number, where one ended it. */
export type Ending = { code: number; failure?: Failure };

type Report =
  | { type: "grouped"; id: number; pid: number }
  | { type: "ended"; id: number; code: number; limit: keyof ProcessLimits | null; text?: string };

/** The program itself, as against the calls that it forks. */
const MAIN = 0;
const KILLED = 137;

export function overLimit(limit: keyof ProcessLimits, limits: ProcessLimits): Failure {
  return new Failure("limit", "process.over_limit", { limit, max: limits[limit] });
}

/** A confined program with all that it starts, under a warden (python/warden) that ends them if the server goes. */
export class Program extends EventEmitter<{ stopped: [id: number, failure: Failure | undefined] }> {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Once every process of it is gone. Its output may still be unread, and its scratch folder is still there. */
  readonly ended: Promise<Ending>;
  readonly #control: Duplex;
  readonly #exited: Promise<void>;
  readonly #groups = new Map<number, number>();

  constructor(python: string, plan: Plan) {
    super();
    const warden: ChildProcess = spawn(python, ["-I", "-S", "-B", pythonFile("run_warden.py")], {
      stdio: ["pipe", "pipe", "pipe", "pipe"],
      env: {} as NodeJS.ProcessEnv,
      cwd: "/",
    });
    this.stdin = (warden.stdin as Writable).on("error", noop);
    this.stdout = warden.stdout as Readable;
    this.stderr = warden.stderr as Readable;
    this.#control = (warden.stdio[3] as Duplex).on("error", noop);
    const notStarted = (text: string): Failure =>
      new Failure("internal", "process.not_started", { command: plan.command[0], text });
    this.#exited = new Promise((resolve) => this.#control.once("close", () => resolve()));
    this.ended = new Promise((resolve) => {
      warden.on("error", ({ message }) => resolve({ code: KILLED, failure: notStarted(message) }));
      createInterface(this.#control)
        .on("error", noop)
        .on("line", (line) => {
          const report = JSON.parse(line) as Report;
          if (report.type === "grouped") {
            this.#groups.set(report.id, report.pid);
            return;
          }
          const { id, code, limit, text } = report;
          const failure = limit ? overLimit(limit, plan.limits) : text ? notStarted(text) : undefined;
          this.#groups.delete(id);
          if (id === MAIN) resolve({ code, failure });
          else this.emit("stopped", id, failure);
        });
      void this.#exited.then(() => {
        this.#killGroups();
        resolve({ code: KILLED });
      });
    });
    this.#tell(plan);
  }

  fork(id: number): void {
    this.#tell({ fork: id });
  }

  /** Kills the program, or one call that it forked. */
  stop(id = MAIN): void {
    this.#tell({ stop: id });
  }

  /** The warden kills what still runs, removes the box's folder and leaves. */
  close(): Promise<void> {
    this.#control.end();
    for (const stream of [this.stdin, this.stdout, this.stderr]) stream.destroy();
    return this.#exited;
  }

  #tell(order: object): void {
    if (this.#control.writable) this.#control.write(`${JSON.stringify(order)}\n`);
  }

  /** Any that are left have lost their warden, as when the kernel ran out of memory. */
  #killGroups(): void {
    for (const pid of this.#groups.values()) {
      try {
        process.kill(-pid, "SIGKILL");
      } catch {
        // It had ended by itself.
      }
    }
  }
}
