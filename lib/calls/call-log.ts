import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import type { Loggable } from "./privacy/loggable";
import { writeCalls } from "./write-calls";

const MAX_GROUP_RECORDS = 500;
const MAX_GROUP_CHARACTERS = 4_000_000;

type Waiting = { record: Loggable; resolve: () => void; reject: (error: unknown) => void };

/** SQLSTATE classes 22, 23 and 54 blame a value, where the others blame the database. */
function blamesARecord(error: unknown): boolean {
  return /^(22|23|54)/.test(String((error as { code?: string }).code));
}

/** Commits call records in groups: whatever arrives while one commit is under way goes into the next. */
export class CallLog {
  readonly #platform: Platform;
  readonly #waiting: Waiting[] = [];
  #draining: Promise<void> | undefined;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  /** Resolves once the record is committed. */
  record(record: Loggable): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ record, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async flush(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    do {
      // The other calls that end in this turn of the event loop join the group.
      await new Promise(setImmediate);
      await this.#commit(this.#takeGroup());
    } while (this.#waiting.length > 0);
    this.#draining = undefined;
  }

  #takeGroup(): Waiting[] {
    const ids = new Set<string>();
    let characters = 0;
    for (const { record } of this.#waiting) {
      if (ids.has(record.id) || ids.size === MAX_GROUP_RECORDS || characters > MAX_GROUP_CHARACTERS) break;
      ids.add(record.id);
      characters += record.detail.length + (record.sealed?.length ?? 0);
    }
    return this.#waiting.splice(0, ids.size);
  }

  async #commit(group: Waiting[]): Promise<void> {
    try {
      await writeCalls(
        this.#platform.pool,
        group.map(({ record }) => record),
      );
      for (const { resolve } of group) resolve();
    } catch (error) {
      if (group.length > 1 && blamesARecord(error)) {
        for (const one of group) await this.#commit([one]);
        return;
      }
      this.#platform.log.error(
        { err: error, call_ids: group.map(({ record }) => record.id) },
        "Cannot record calls",
      );
      const refusal = new Refusal(503, "call.not_recorded", { retryAfterSeconds: 1 });
      for (const { reject } of group) reject(refusal);
    }
  }
}
