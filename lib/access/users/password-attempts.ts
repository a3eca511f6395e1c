import { addToCounter, clearCounter, secondsUntil } from "@/lib/platform/counters";
import type { Platform } from "@/lib/platform/platform";
import { pluralize } from "@/lib/platform/pluralize";
import { Refusal } from "@/lib/platform/refusal";

export const MAX_ATTEMPTS = 8;
export const MAX_NETWORK_ATTEMPTS = 40;
const WINDOW_MS = 5 * 60_000;
const BY_EMAIL = "sign-in:";
const BY_NETWORK = "sign-in-from:";

function describeWait(seconds: number): string {
  return seconds < 60 ? pluralize(seconds, "second") : pluralize(Math.ceil(seconds / 60), "minute");
}

/** Counted before the password is checked, so that guesses sent in parallel are limited too. */
async function charge(platform: Platform, key: string, limit: number, complaint: string): Promise<void> {
  const { count, resetsAt } = await addToCounter(platform, key, WINDOW_MS);
  if (count <= limit) return;
  const retryAfterSeconds = secondsUntil(resetsAt, platform.now());
  throw new Refusal(429, `${complaint} Try again in ${describeWait(retryAfterSeconds)}.`, {
    retryAfterSeconds,
  });
}

export function countAttempt(platform: Platform, email: string): Promise<void> {
  return charge(platform, BY_EMAIL + email, MAX_ATTEMPTS, "Too many attempts.");
}

export function forgetAttempts(platform: Platform, email: string): Promise<void> {
  return clearCounter(platform, BY_EMAIL + email);
}

export function countNetworkAttempt(platform: Platform, network: string): Promise<void> {
  return charge(platform, BY_NETWORK + network, MAX_NETWORK_ATTEMPTS, "Too many attempts from your network.");
}

/** Only this one: clearing the count would let someone with one account go on guessing at the others. */
export async function refundNetworkAttempt({ db }: Platform, network: string): Promise<void> {
  await db.counter.updateMany({
    where: { key: BY_NETWORK + network, count: { gt: 0 } },
    data: { count: { decrement: 1 } },
  });
}
