import { type Cipher, createCipheriv, hash, randomUUID } from "node:crypto";
import { v4 as uuid } from "uuid";
import { LIMITS } from "@/lib/runtime/sandbox/limits";
import type { Deal, Draw } from "@/lib/runtime/sandbox/protocol";

const realNow = Date.now;
const BLOCK = Buffer.alloc(4_096);
/** Code that reads the clock this often without a pause is waiting for it to move. */
const STILL_READINGS = 1_000;

/**
 * Gives one job its clock, random numbers and ids, and notes them. They are real, unless the job is dealt those of
 * a recorded call. The clock is noted once a turn, so that reordering the lines of a turn changes nothing.
 */
export class Dealer {
  readonly #jobId: number;
  readonly #deal: Deal | undefined;
  /** For each kind, the recorded draws that are left to try: those of its own place first. */
  readonly #queues = new Map<Draw["kind"], number[]>();
  #drawn: Draw[] = [];
  #clock = 0;
  #readings = 0;
  #stream: Cipher | undefined;
  #bytes = Buffer.alloc(0);

  constructor(jobId: number, deal: Deal | undefined) {
    this.#jobId = jobId;
    this.#deal = deal;
  }

  /** QuickJS asks this thread's `Date.now` for the time. */
  turn<Result>(work: () => Result): { result: Result; drawn: Draw[] } {
    this.#drawn = [];
    this.#readings = 0;
    Date.now = () => this.#now();
    try {
      return { result: work(), drawn: this.#drawn };
    } finally {
      Date.now = realNow;
    }
  }

  random(): number {
    const value = this.#deal
      ? (this.#claim("random") ?? this.#seeded(6).readUIntBE(0, 6) / 2 ** 48)
      : Math.random();
    return this.#note("random", Number(value));
  }

  uuid(): string {
    const value = this.#deal ? (this.#claim("uuid") ?? uuid({ random: this.#seeded(16) })) : randomUUID();
    return this.#note("uuid", String(value));
  }

  #now(): number {
    const isFirst = ++this.#readings === 1;
    if (!this.#deal) this.#clock = realNow();
    else if (isFirst) this.#clock = Math.max(this.#clock, Number(this.#claim("clock") ?? this.#deal.clock));
    else if (this.#readings > STILL_READINGS) this.#clock += 1;
    return isFirst ? this.#note("clock", this.#clock) : this.#clock;
  }

  #note<Value extends Draw["value"]>(kind: Draw["kind"], value: Value): Value {
    if (this.#drawn.length < LIMITS.notedDraws) this.#drawn.push({ kind, value });
    return value;
  }

  /** No two jobs get the same draw, or two ids that would differ live could pass for one. */
  #claim(kind: Draw["kind"]): Draw["value"] | undefined {
    const { draws, claims, place } = this.#deal as Deal;
    let queue = this.#queues.get(kind);
    if (!queue) {
      const ofKind = [...draws.keys()].filter((index) => draws[index]?.kind === kind);
      const own = ofKind.filter((index) => draws[index]?.place === place);
      queue = own.length > 0 && kind === "clock" ? own : [...new Set([...own, ...ofKind])];
      this.#queues.set(kind, queue);
    }
    for (let index = queue.shift(); index !== undefined; index = queue.shift()) {
      const holder = Atomics.compareExchange(claims, index, 0, this.#jobId);
      // A job that proves heavy starts over under the same id.
      if (holder === 0 || holder === this.#jobId) return draws[index]?.value;
    }
    return undefined;
  }

  /** For draws past the recording. Both versions get the same. */
  #seeded(length: number): Buffer {
    const { seed } = this.#deal as Deal;
    this.#stream ??= createCipheriv("aes-256-ctr", hash("sha256", seed, "buffer"), Buffer.alloc(16));
    if (this.#bytes.length < length) this.#bytes = this.#stream.update(BLOCK);
    const taken = this.#bytes.subarray(0, length);
    this.#bytes = this.#bytes.subarray(length);
    return taken;
  }
}
