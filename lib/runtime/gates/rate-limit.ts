import type { AgentIdentity } from "@/lib/access/keyring";
import { chargeRate } from "@/lib/platform/counters";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";

/** Counts one call against the agent's limit. Returns the refusal once it is over that. */
export async function chargeCall(
  platform: Platform,
  { id, rateLimitPerMinute }: AgentIdentity,
): Promise<Refusal | undefined> {
  if (rateLimitPerMinute === null) return undefined;
  const excess = await chargeRate(platform, `calls:${id}`, rateLimitPerMinute);
  return excess && new Refusal(429, "agent.rate_limit", excess);
}
