import { chargeRate } from "@/lib/platform/counters";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";

export type Rate = { name: string; max: number; windowMs: number };

/** Counts one request of `who`, across replicas, and refuses it past the rate. */
export async function limitRate(
  platform: Platform,
  { name, max, windowMs }: Rate,
  who: string,
): Promise<void> {
  const excess = await chargeRate(platform, `${name}:${who}`, max, windowMs);
  if (excess) throw new Refusal(429, "oauth.too_many", excess);
}
