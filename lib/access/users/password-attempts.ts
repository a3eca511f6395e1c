import { chargeRate, clearCounter } from "@/lib/platform/counters";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";

export const MAX_ATTEMPTS = 8;
export const MAX_NETWORK_ATTEMPTS = 40;
export const WINDOW_MS = 5 * 60_000;
const BY_EMAIL = "sign-in:";
const BY_NETWORK = "sign-in-from:";

/** Counted before the password is checked, so that guesses sent in parallel are limited too. */
async function charge(platform: Platform, key: string, limit: number): Promise<void> {
  const excess = await chargeRate(platform, key, limit, WINDOW_MS);
  if (!excess) return;
  const { retryAfterSeconds } = excess;
  throw new Refusal(429, "sign_in.too_many_attempts", {
    isByNetwork: key.startsWith(BY_NETWORK),
    isShort: retryAfterSeconds < 60,
    seconds: retryAfterSeconds,
    minutes: Math.ceil(retryAfterSeconds / 60),
    retryAfterSeconds,
  });
}

export function countAttempt(platform: Platform, email: string): Promise<void> {
  return charge(platform, BY_EMAIL + email, MAX_ATTEMPTS);
}

export function forgetAttempts(platform: Platform, email: string): Promise<void> {
  return clearCounter(platform, BY_EMAIL + email);
}

export function countNetworkAttempt(platform: Platform, network: string): Promise<void> {
  return charge(platform, BY_NETWORK + network, MAX_NETWORK_ATTEMPTS);
}

/** Only this one: clearing the count would let someone with one account go on guessing at the others. */
export async function refundNetworkAttempt({ db }: Platform, network: string): Promise<void> {
  await db.counter.updateMany({
    where: { key: BY_NETWORK + network, count: { gt: 0 } },
    data: { count: { decrement: 1 } },
  });
}
