import { hash } from "node:crypto";

/** Seeded, so that every install tells the same story. */
export class Dice {
  readonly #seed: string;
  #throws = 0;

  constructor(seed: string = "") {
    this.#seed = seed;
  }

  /** From 0 up to, but without, 1. */
  roll(): number {
    return hash("sha256", `${this.#seed}${this.#throws++}`, "buffer").readUInt32BE() / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.roll() * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
}
