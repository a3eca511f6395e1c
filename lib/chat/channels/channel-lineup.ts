import type { Caller } from "@/lib/access/caller";
import type { RoutingServices } from "@/lib/routing/services";
import type { Lineup } from "@/lib/runtime/lineup";
import type { Channel } from "@/lib/skills/document";
import { supposedLineup } from "./supposed-lineup";
import { waitingReleases } from "./waiting-releases";

/** A caller's skills as they would be if a channel were published. */
export async function channelLineup(
  services: RoutingServices,
  caller: Caller,
  channel: Channel,
): Promise<Lineup> {
  const { catalogue } = services;
  const published = [...(await waitingReleases(services, channel))].flatMap(([key, stable]) => {
    const skill = catalogue.find(key);
    return skill ? { ...skill, stable } : [];
  });
  return supposedLineup(services, caller, published.length > 0 ? catalogue.supposing(published) : catalogue);
}
