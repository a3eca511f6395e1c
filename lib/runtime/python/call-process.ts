import type { Socket } from "node:net";
import { noop } from "es-toolkit";
import { writeJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";

/** A process that serves one call and is then killed. */
export class CallProcess {
  /** Its messages, and what it prints. Nothing is read from either before a call takes it. */
  channel!: Socket;
  printed!: Socket;
  readonly ready: Promise<void>;
  /** Once nothing is left of it. With a failure where it passed a limit, or its warm process did. */
  readonly gone: Promise<Failure | undefined>;
  readonly #kill: () => void;
  isGone = false;
  #becomeReady!: () => void;
  #go!: (failure: Failure | undefined) => void;

  constructor(kill: () => void) {
    this.gone = new Promise((resolve) => {
      this.#go = resolve;
    });
    this.ready = new Promise((resolve, reject) => {
      this.#becomeReady = resolve;
      void this.gone.then((failure) => reject(failure ?? new Failure("internal", "python.died")));
    });
    this.ready.catch(noop);
    this.#kill = kill;
  }

  stop(): void {
    if (!this.isGone) this.#kill();
    this.channel?.destroy();
    this.printed?.destroy();
  }

  attach(socket: Socket, isChannel: boolean): void {
    this[isChannel ? "channel" : "printed"] = socket;
    if (!this.channel || !this.printed) return;
    this.channel.once("close", () => this.isGone || this.#kill());
    // Its first line says only that it waits.
    this.channel.once("data", () => this.#becomeReady());
  }

  send(message: object): void {
    if (this.channel.writable) this.channel.write(`${writeJson(message)}\n`);
  }

  noteGone(failure: Failure | undefined): void {
    this.isGone = true;
    this.#go(failure);
  }
}
