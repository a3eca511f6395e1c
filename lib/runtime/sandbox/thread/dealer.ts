import { type Cipher, createCipheriv, hash, randomUUID } from "node:crypto";
import { v4 as uuid } from "uuid";
import { LIMITS } from "@/lib/runtime/sandbox/limits";
import type { Deal, Draw } from "@/lib/runtime/sandbox/protocol";

const realNow = Date.now;
const BLOCK = Buffer.alloc(4_096);
/** Code that reads the clock this often without a pause is waiting for it to move. */
const STILL_READINGS = 1_000;

/** What code is doing after one answer. `cause` is the id of that call. */
type Branch = { name: string; cause?: number };

/**
 * Gives one job its clock, random numbers and ids, and notes them. They are real, unless the job is dealt those of
 * a recorded call. Each belongs to the answer that led to it, since parallel branches wake in any order. The clock is
 * noted once for each answer, so that reordering the lines in between changes nothing.
 */
export class Dealer {
  readonly #jobId: number;
  readonly #deal: Deal | undefined;
  readonly #within: string;
  readonly #waiting = new Map<number, Branch>();
  /** For each kind, the recorded draws that this branch may still try, the nearest first. */
  readonly #queues = new Map<Draw["kind"], number[]>();
  readonly #taken = new Set<number>();
  #branch: Branch;
  #drawn: Draw[] = [];
  #clock: number;
  #readings = 0;
  #stream: Cipher | undefined;
  #bytes = Buffer.alloc(0);

  constructor(jobId: number, { deal, within }: { deal: Deal | undefined; within: string }) {
    this.#jobId = jobId;
    this.#deal = deal;
    this.#within = within;
    this.#branch = { name: within };
    this.#clock = deal?.clock ?? 0;
  }

  /** QuickJS asks this thread's `Date.now` for the time. */
  turn<Result>(work: () => Result): { result: Result; drawn: Draw[] } {
    this.#drawn = [];
    Date.now = () => this.#now();
    try {
      return { result: work(), drawn: this.#drawn };
    } finally {
      Date.now = realNow;
    }
  }

  /** Notes a call, or without `request` a timer. Gives the id of the call whose answer led to it. */
  waitFor(id: number, request?: string): number | undefined {
    const name = hash("sha256", this.#within + (request ?? this.#branch.name), "base64url").slice(0, 12);
    this.#waiting.set(id, { name, cause: request === undefined ? this.#branch.cause : id });
    return this.#branch.cause;
  }

  wake(id: number): void {
    this.#branch = this.#waiting.get(id) ?? this.#branch;
    this.#waiting.delete(id);
    this.#queues.clear();
    this.#readings = 0;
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
    else if (isFirst) this.#clock = Number(this.#claim("clock") ?? this.#clock);
    else if (this.#readings > STILL_READINGS) this.#clock += 1;
    return isFirst ? this.#note("clock", this.#clock) : this.#clock;
  }

  #note<Value extends Draw["value"]>(kind: Draw["kind"], value: Value): Value {
    if (this.#drawn.length < LIMITS.notedDraws) this.#drawn.push({ kind, value, branch: this.#branch.name });
    return value;
  }

  #nearestFirst(kind: Draw["kind"]): number[] {
    const { draws, place } = this.#deal as Deal;
    const ofKind = [...draws.keys()].filter(
      (index) => draws[index]?.kind === kind && !this.#taken.has(index),
    );
    const ofPlace = ofKind.filter((index) => draws[index]?.place === place);
    const ofBranch = ofPlace.filter((index) => draws[index]?.branch === this.#branch.name);
    const hasOwnClock = kind === "clock" && draws.some((draw) => draw.kind === kind && draw.place === place);
    return [...new Set([...ofBranch, ...ofPlace, ...(hasOwnClock ? [] : ofKind)])];
  }

  /** No two jobs get the same draw, or two ids that would differ live could pass for one. */
  #claim(kind: Draw["kind"]): Draw["value"] | undefined {
    const { draws, claims } = this.#deal as Deal;
    const queue = this.#queues.get(kind) ?? this.#nearestFirst(kind);
    this.#queues.set(kind, queue);
    for (let index = queue.shift(); index !== undefined; index = queue.shift()) {
      const holder = Atomics.compareExchange(claims, index, 0, this.#jobId);
      // A job that proves heavy starts over under the same id.
      if (holder !== 0 && holder !== this.#jobId) continue;
      this.#taken.add(index);
      return draws[index]?.value;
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
