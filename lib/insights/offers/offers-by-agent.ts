import type { Slot } from "@/lib/platform/time-range";
import type { RoutingServices } from "@/lib/routing/services";
import { type Offers, sumOffers } from "./sum-offers";

/** Has an entry for each agent that was offered the skill, or took a list with it. */
export function offersByAgent(
  services: RoutingServices,
  skill: string,
  slot: Slot,
): Promise<Map<string, Offers>> {
  return sumOffers(services, "agent", { skills: [skill] }, slot);
}
