import type { Caller } from "@/lib/access/caller";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { Release } from "@/lib/routing/catalogue-skill";
import { confidenceOf } from "@/lib/routing/search/confidence";
import { explain } from "@/lib/routing/search/explain";
import { rank } from "@/lib/routing/search/rank";
import { isEmbedded } from "@/lib/routing/search/request";
import { ask } from "@/lib/routing/search/score-skill";
import type { View } from "@/lib/routing/search/view";
import type { RoutingServices } from "@/lib/routing/services";
import { visibleSkills } from "@/lib/routing/visibility";
import type { Lineup } from "@/lib/runtime/lineup";
import { skillKey } from "@/lib/skills/find-skill";
import { viewOf } from "./view-of";

/** A caller's skills in a catalogue that may be only supposed. It records no search and follows no rollout. */
export function supposedLineup(services: RoutingServices, caller: Caller, catalogue: Catalogue): Lineup {
  const { search } = services;
  const releases = new Map(
    visibleSkills(catalogue, caller).map(({ name, stable }) => [skillKey(name), stable]),
  );
  const find = (name: string): Release | undefined => releases.get(skillKey(name));
  let ownView: Promise<View> | undefined;
  const currentView = (): View | Promise<View> => {
    if (catalogue === services.catalogue) return search.viewFor({ caller });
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
        mode: isEmbedded(request) ? "hybrid" : "lexical",
      };
    },
  };
}
