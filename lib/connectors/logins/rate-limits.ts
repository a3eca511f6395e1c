import { chargeRate } from "@/lib/platform/counters";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { type Holder, holderKey } from "./holder";

/** Each a minute, across replicas. */
export const LOGIN_RATES = { user: 60, agent: 3_000, badCallbacks: 60, clientDocuments: 600 };

export async function chargeLogins(
  platform: Platform,
  rate: keyof typeof LOGIN_RATES,
  key: string,
): Promise<void> {
  const excess = await chargeRate(platform, `logins:${rate}:${key}`, LOGIN_RATES[rate]);
  if (excess) throw new Refusal(429, "login.rate_limit", excess);
}

/** An agent can name any number of users, so it has a limit too. */
export async function chargeHolder(platform: Platform, holder: Holder): Promise<void> {
  await chargeLogins(platform, "user", platform.vault.stamp(holderKey(holder)));
  if (holder.agent) await chargeLogins(platform, "agent", holder.agent.id);
}
