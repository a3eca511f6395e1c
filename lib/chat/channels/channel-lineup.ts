import type { Caller } from "@/lib/access/caller";
import { isMember } from "@/lib/access/teams/membership";
import type { RoutingServices } from "@/lib/routing/services";
import type { Lineup } from "@/lib/runtime/lineup";
import type { Channel } from "@/lib/skills/document";
import { supposedLineup } from "./supposed-lineup";
import { waitingReleases } from "./waiting-releases";

/** A caller's skills as they would be if a channel were published. Other teams' skills stay at their stable versions. */
export async function channelLineup(
  services: RoutingServices,
  caller: Caller,
  channel: Channel,
): Promise<Lineup> {
  const { catalogue } = services;
  const { operator } = caller;
  const published = [...(await waitingReleases(services, channel))].flatMap(([key, stable]) => {
    const skill = catalogue.find(key);
    return skill && (!operator || isMember(operator, skill.team)) ? { ...skill, stable } : [];
  });
  return supposedLineup(services, caller, published.length > 0 ? catalogue.supposing(published) : catalogue);
}
