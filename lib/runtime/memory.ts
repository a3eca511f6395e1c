import { hash } from "node:crypto";
import { type Caller, ownerKey } from "@/lib/access/caller";
import { keepSealed, readAllSealed, readSealed } from "@/lib/calls/sealed-values";
import { Failure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import type { Platform } from "@/lib/platform/platform";
import { leaves, MASK, type Scrub, scrubberFor } from "@/lib/platform/scrub";
import { storable } from "@/lib/platform/text";
import { DAY_MS } from "@/lib/platform/time-range";

export const CONVERSATION_MS = 7 * DAY_MS;
export const MAX_MEMORY_KEY_LENGTH = 200;
export const MAX_MEMORY_VALUE_CHARACTERS = 256_000;
const MAX_MARKED_CHARACTERS = 4_000_000;

/** Undefined for a call that is its own conversation. */
export function conversationScope(caller: Caller): string | undefined {
  if (!caller.conversationId) return undefined;
  return hash("sha256", JSON.stringify([ownerKey(caller), caller.conversationId]), "base64url");
}

/** `sensitive` are the marked values of the call that remembered it, so that a later call masks them too. */
export type Remembered = { value: Json; sensitive: Json[] };

/** Where there are too many to store under each key, only the value itself and those that are in it. */
function lateMarks(own: Remembered, sensitive: Json[]): Json[] {
  if (JSON.stringify(sensitive).length <= MAX_MEMORY_VALUE_CHARACTERS) return sensitive;
  const text = JSON.stringify(own.value);
  const held = [...new Set(leaves(sensitive))].filter((leaf) =>
    text.includes(JSON.stringify(String(leaf)).slice(1, -1)),
  );
  return [...own.sensitive, own.value, ...held];
}

/** What skills remember for one agent, user and conversation. */
export class Memory {
  readonly #platform: Platform;
  readonly #scope: string | undefined;
  readonly #keepsWrites: boolean;
  readonly #seed: JsonObject;
  readonly #local = new Map<string, Remembered>();

  /** Without `keepsWrites`, as in a dry run, what is remembered lasts for this call only. */
  constructor(platform: Platform, caller: Caller, keepsWrites: boolean, seed: JsonObject = {}) {
    this.#platform = platform;
    this.#scope = conversationScope(caller);
    this.#keepsWrites = keepsWrites;
    this.#seed = seed;
  }

  async remember(key: string, remembered: Remembered): Promise<void> {
    if (
      key.length > MAX_MEMORY_KEY_LENGTH ||
      JSON.stringify(remembered.value).length > MAX_MEMORY_VALUE_CHARACTERS
    ) {
      throw new Failure(
        "limit",
        `Memory takes keys of up to ${MAX_MEMORY_KEY_LENGTH} characters, and values of up to ${MAX_MEMORY_VALUE_CHARACTERS}.`,
      );
    }
    if (JSON.stringify(remembered.sensitive).length > MAX_MARKED_CHARACTERS) {
      throw new Failure(
        "limit",
        `Memory keeps a call's sensitive values, to mask them later, and these pass ${MAX_MARKED_CHARACTERS} characters.`,
      );
    }
    this.#local.set(key, { ...remembered, sensitive: [...remembered.sensitive] });
    if (!this.#scope || !this.#keepsWrites) return;
    await keepSealed(this.#platform, { scope: this.#scope, key: storable(key) }, remembered, CONVERSATION_MS);
  }

  /** Marks, in what this call has stored, the values that proved sensitive later, unless another call has replaced it since. */
  async markLate(sensitive: Json[]): Promise<void> {
    if (!this.#scope || !this.#keepsWrites) return;
    let scrub: Scrub | undefined;
    for (const [key, own] of this.#local) {
      if (own.sensitive.length === sensitive.length) continue;
      scrub ??= scrubberFor(sensitive, MASK);
      if (JSON.stringify(scrub(own.value)) === JSON.stringify(own.value)) continue;
      const place = { scope: this.#scope, key: storable(key) };
      const stored = await readSealed<Remembered>(this.#platform, place);
      if (JSON.stringify(stored) !== JSON.stringify(own)) continue;
      await keepSealed(
        this.#platform,
        place,
        { ...own, sensitive: lateMarks(own, sensitive) },
        CONVERSATION_MS,
      );
    }
  }

  /** What this call has remembered. */
  remembered(): JsonObject {
    return Object.fromEntries([...this.#local].map(([key, { value }]) => [key, value]));
  }

  /** All that the conversation remembers. */
  async snapshot(): Promise<[string, Remembered][]> {
    return this.#scope ? readAllSealed<Remembered>(this.#platform, this.#scope) : [];
  }

  async recall(key: string): Promise<Remembered | undefined> {
    if (this.#local.has(key)) return this.#local.get(key);
    if (Object.hasOwn(this.#seed, key)) return { value: this.#seed[key] ?? null, sensitive: [] };
    if (!this.#scope) return undefined;
    return readSealed<Remembered>(this.#platform, { scope: this.#scope, key: storable(key) });
  }
}
