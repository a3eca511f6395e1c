import type { Caller } from "@/lib/access/caller";
import type { Release } from "@/lib/routing/catalogue-skill";
import { confidenceOf } from "@/lib/routing/search/confidence";
import { explain } from "@/lib/routing/search/explain";
import { rank } from "@/lib/routing/search/rank";
import { ask } from "@/lib/routing/search/score-skill";
import type { View } from "@/lib/routing/search/view";
import type { RoutingServices } from "@/lib/routing/services";
import { isVisible } from "@/lib/routing/visibility";
import type { Lineup } from "@/lib/runtime/lineup";
import type { Channel } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { viewOf } from "./view-of";
import { waitingReleases } from "./waiting-releases";

/** A caller's skills as they would be if a channel were published. It records no search and follows no rollout. */
export async function channelLineup(
  services: RoutingServices,
  caller: Caller,
  channel: Channel,
): Promise<Lineup> {
  const { catalogue, search } = services;
  const waiting = await waitingReleases(services, channel);
  const releases = new Map<string, Release>();
  for (const skill of catalogue.all()) {
    const key = skillKey(skill.name);
    const published = { ...skill, stable: waiting.get(key) ?? skill.stable };
    if (isVisible(catalogue, published, caller)) releases.set(key, published.stable);
  }
  const find = (name: string): Release | undefined => releases.get(skillKey(name));
  let ownView: Promise<View> | undefined;
  const currentView = (): View | Promise<View> => {
    if (waiting.size === 0) return search.viewFor({ caller });
    ownView ??= viewOf(
      search,
      new Map([...releases].filter(([, { successor }]) => !successor)),
      caller.agent.name,
    );
    return ownView;
  };
  return {
    names: () => [...releases.values()].map(({ definition }) => definition.name),
    find,
    offer: find,
    search: async ({ query, limit }) => {
      const request = await search.indexer.readNow(query);
      const question = ask(await currentView(), request);
      const picks = rank(question, limit);
      return {
        matches: picks.map((pick) => ({
          name: pick.candidate.entry.definition.name,
          score: pick.score,
          explain: () => explain(question, pick),
        })),
        confident: confidenceOf(question, picks[0]) >= 1,
      };
    },
  };
}
