/** How much of something is in use at once, under a limit. */
export class Quota {
  readonly #limit: number;
  #used = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get used(): number {
    return this.#used;
  }

  /** False, and nothing is taken, if that would pass the limit. */
  take(amount = 1): boolean {
    if (this.#used + amount > this.#limit) return false;
    this.#used += amount;
    return true;
  }

  give(amount = 1): void {
    this.#used -= amount;
  }
}
