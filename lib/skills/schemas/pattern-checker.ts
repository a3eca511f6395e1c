import type { Json } from "@/lib/platform/json";
import { type Message, say } from "@/lib/platform/message";
import { compileLinear, compileNative } from "./compile-pattern";

export const MAX_LENGTH = 5_000;
export const MAX_TOTAL_LENGTH = 50_000;
/** Reading `\p{L}` takes as long as a great many plain characters, and no timer can stop it. */
export const UNICODE_CLASS_LENGTH = 50;
const MOST_LINEAR_REPEATS = 1_000;

const INVALID = say("schema.bad_pattern", { max: MAX_LENGTH, weight: UNICODE_CLASS_LENGTH });
const TOO_MANY = say("schema.patterns_too_long", { max: MAX_TOTAL_LENGTH });

/** Checks the patterns of one schema. No clock is read, so a schema is read the same on every replica. */
export class PatternChecker {
  readonly #problems = new Map<string, Message | undefined>();
  #totalLength = 0;

  problemWith(pattern: Json): Message | undefined {
    if (typeof pattern !== "string" || pattern.length > MAX_LENGTH) return INVALID;
    if (!this.#problems.has(pattern)) this.#problems.set(pattern, this.#check(pattern));
    return this.#problems.get(pattern);
  }

  #check(pattern: string): Message | undefined {
    const length = pattern.length + UNICODE_CLASS_LENGTH * (pattern.match(/\\p/gi)?.length ?? 0);
    if (length > MAX_LENGTH) return INVALID;
    this.#totalLength += length;
    if (this.#totalLength > MAX_TOTAL_LENGTH) return TOO_MANY;
    return (compileNative(pattern) ?? compileLinear(lightened(pattern))) ? undefined : INVALID;
  }
}

/** The same syntax, without what is slow to compile: counted repeats, and ignoring case. */
function lightened(pattern: string): string {
  return pattern.replace(
    /\\[xu]\{\w+\}|\\.|\{(?:\d+,)?(\d+),?\}|\(\?[imsU-]+[:)]/gs,
    (token, most?: string) => {
      if (token.startsWith("(")) return token.replaceAll("i", "s");
      return Number(most) <= MOST_LINEAR_REPEATS ? "{1}" : token;
    },
  );
}
