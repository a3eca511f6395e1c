import { AsyncLocalStorage } from "node:async_hooks";

/** Starts at a moment of the story and runs at the real pace. Each scene has its own, so that several can play at once. */
export class StoryClock {
  readonly #shiftMs = new AsyncLocalStorage<number>();
  readonly #real: () => Date;

  constructor(real: () => Date) {
    this.#real = real;
  }

  readonly now = (): Date => new Date(this.#real().getTime() + (this.#shiftMs.getStore() ?? 0));

  at<Result>(time: number, scene: () => Promise<Result>): Promise<Result> {
    return this.#shiftMs.run(Math.min(0, time - this.#real().getTime()), scene);
  }

  stop(): void {
    this.#shiftMs.disable();
  }
}
