import type { AgentIdentity } from "@/lib/access/keyring";
import { addToCounter, secondsUntil } from "@/lib/platform/counters";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";

/** Counts one call against the agent's limit. Returns the refusal once it is over that. */
export async function chargeCall(
  platform: Platform,
  { id, rateLimitPerMinute }: AgentIdentity,
): Promise<Refusal | undefined> {
  if (rateLimitPerMinute === null) return undefined;
  const { count, resetsAt } = await addToCounter(platform, `calls:${id}`, 60_000);
  if (count <= rateLimitPerMinute) return undefined;
  const retryAfterSeconds = secondsUntil(resetsAt, platform.now());
  return new Refusal(429, "agent.rate_limit", {
    max: rateLimitPerMinute,
    seconds: retryAfterSeconds,
    retryAfterSeconds,
  });
}
