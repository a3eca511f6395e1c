import type { Slot } from "@/lib/insights/time-slots";
import type { RoutingServices } from "@/lib/routing/services";
import type { OfferFilter } from "./offer-rows";
import { noOffers, type Offers, sumOffers } from "./sum-offers";

export { noOffers, type Offers, offersSchema } from "./sum-offers";

/** Has an entry for each of `filter.skills`, and without those for each skill that was offered or listed. */
export async function countOffers(
  services: Pick<RoutingServices, "db" | "searchLog">,
  filter: OfferFilter,
  slot: Slot,
): Promise<Map<string, Offers>> {
  const none = (filter.skills ?? []).map((skill): [string, Offers] => [skill, noOffers()]);
  return new Map([...none, ...(await sumOffers(services, "skill", filter, slot))]);
}
