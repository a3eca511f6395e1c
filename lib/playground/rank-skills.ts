import type { Caller } from "@/lib/access/caller";
import { channelLineup } from "@/lib/chat/channels/channel-lineup";
import { DEFAULT_RESULTS } from "@/lib/routing/search/search-skills";
import type { RoutingServices } from "@/lib/routing/services";
import type { RankedSkill, Ranking, Turn } from "./conversation";

export async function rankSkills(services: RoutingServices, caller: Caller, turn: Turn): Promise<Ranking> {
  const lineup = await channelLineup(services, caller, turn.channel);
  const { matches, confident } = await lineup.search({ query: turn.message, limit: DEFAULT_RESULTS });
  const skills = matches.flatMap(({ name, score, explain }): RankedSkill[] => {
    const release = lineup.find(name);
    if (!release) return [];
    const { description, effect, input_schema } = services.catalogue.bindingOf(release.definition).tool;
    const ranked = { as: "listed", reason: "ranked", score, explanation: explain() } as const;
    return [{ name, version: release.version, description, effect, input_schema, ...ranked }];
  });
  return { skills, confident };
}
