import { Failure } from "@/lib/platform/failure";
import { SMALL_BYTES } from "@/lib/platform/load";
import { Quota } from "@/lib/platform/quota";

export const MAX_RESPONSE_BYTES = 10_000_000;
export const MAX_RESPONSE_BYTES_HELD = 200_000_000;

const held = new Quota(MAX_RESPONSE_BYTES_HELD);

/** Counts one answer as it arrives, against its own limit and against all that this process is receiving. */
export class AnswerMeter {
  readonly #label: string;
  #received = 0;
  #taken = 0;

  constructor(label: string) {
    this.#label = label;
  }

  /** Throws where the answer must stop. */
  add(bytes: number): void {
    this.#received += bytes;
    if (this.#received > MAX_RESPONSE_BYTES)
      throw new Failure("limit", "service.too_large", { label: this.#label, max: MAX_RESPONSE_BYTES / 1e6 });
    if (this.#received <= SMALL_BYTES) return;
    if (!held.take(bytes)) throw new Failure("limit", "service.crowded", { label: this.#label });
    this.#taken += bytes;
  }

  reset(): void {
    held.give(this.#taken);
    this.#taken = 0;
    this.#received = 0;
  }
}
