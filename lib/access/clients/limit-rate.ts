import { addToCounter, secondsUntil } from "@/lib/platform/counters";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";

export type Rate = { name: string; max: number; windowMs: number };

/** Counts one request of `who`, across replicas, and refuses it past the rate. */
export async function limitRate(
  platform: Platform,
  { name, max, windowMs }: Rate,
  who: string,
): Promise<void> {
  const { count, resetsAt } = await addToCounter(platform, `${name}:${who}`, windowMs);
  if (count <= max) return;
  const seconds = secondsUntil(resetsAt, platform.now());
  throw new Refusal(429, "oauth.too_many", { seconds, retryAfterSeconds: seconds });
}
