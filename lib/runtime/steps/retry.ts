import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import type { Step } from "@/lib/skills/document";

const DEFAULT_BACKOFF_MS = 200;
const MAX_PAUSE_MS = 60_000;

export function attemptsOf({ retry }: Step): number {
  return typeof retry === "object" ? retry.attempts : 1 + (retry ?? 0);
}

/** The other side can then tell a repeat from a new request. */
export function carriesIdempotencyKey({ headers }: JsonObject): boolean {
  return (
    isJsonObject(headers) &&
    Object.entries(headers).some(
      ([name, value]) => /^(x-)?idempotency-key$/i.test(name) && value !== null && value !== "",
    )
  );
}

/** Whether sending an HTTP write twice does no more than sending it once. */
export function isRepeatable(params: JsonObject): boolean {
  return /^(PUT|DELETE)$/i.test(String(params.method)) || carriesIdempotencyKey(params);
}

/**
 * Doubles each time, and is never less than the other side asked for.
 * `random`, from 0 to 1, adds up to a quarter, so that callers do not return together.
 */
export function pauseAfter({ retry }: Step, attempt: number, random: number, askedMs = 0): number {
  const first = (typeof retry === "object" ? retry.backoff_ms : undefined) ?? DEFAULT_BACKOFF_MS;
  return Math.max(askedMs, Math.min(MAX_PAUSE_MS, first * 2 ** (attempt - 1) * (1 + random / 4)));
}
