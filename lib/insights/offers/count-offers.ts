import type { Slot } from "@/lib/platform/time-range";
import type { RoutingServices } from "@/lib/routing/services";
import { noOffers, type OfferFilter, type Offers, sumOffers } from "./sum-offers";

export { noOffers, type Offers, offersSchema } from "./sum-offers";

/** Has an entry for each of `filter.skills`, and without those for each skill that was offered or listed. */
export async function countOffers(
  services: Pick<RoutingServices, "pool" | "searchLog">,
  filter: OfferFilter,
  slot: Slot,
): Promise<Map<string, Offers>> {
  const none = (filter.skills ?? []).map((skill): [string, Offers] => [skill, noOffers()]);
  return new Map([...none, ...(await sumOffers(services, "skill", filter, slot))]);
}
