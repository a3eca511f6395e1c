import {
  type Phrasing,
  PLACES_SHOWN,
  type TriggerEvidence,
} from "@/lib/insights/quality/scores/score-trigger";
import { agentCaller } from "@/lib/routing/agent-caller";
import type { PublishedSkill } from "@/lib/routing/catalogue-skill";
import { examplesOf } from "@/lib/routing/search/entry";
import { gistOf, rankHeldOut } from "@/lib/routing/search/held-out";
import type { KnownRequest } from "@/lib/routing/search/preview-routing";
import { phraseOf } from "@/lib/routing/search/words";
import type { RoutingServices } from "@/lib/routing/services";
import { isVisible } from "@/lib/routing/visibility";
import { skillKey } from "@/lib/skills/find-skill";

export const MAX_EXAMPLES_TRIED = 100;

/** Taken from the whole list, since its end may be worded unlike its start. */
function spread(examples: string[]): string[] {
  const count = Math.min(examples.length, MAX_EXAMPLES_TRIED);
  return Array.from(
    { length: count },
    (_, at) => examples[Math.floor((at * examples.length) / count)] as string,
  );
}

/** Each is asked again as the agent that made it, if that agent still has the skill. */
function realRequests(
  { search, keyring, catalogue }: RoutingServices,
  skill: PublishedSkill,
): KnownRequest[] {
  const lessons = search.indexer.index.lessons.get(skillKey(skill.name)) ?? [];
  return lessons.flatMap(({ request, agent }) => {
    const caller = agent && keyring.agent(agent) && agentCaller(keyring, agent, "all");
    return caller && isVisible(catalogue, skill, caller) ? { text: request.text, caller } : [];
  });
}

/** Searches for each of a skill's examples and real requests, in an index that was never given it. */
export async function tryPhrasings(
  services: RoutingServices,
  skill: PublishedSkill,
): Promise<TriggerEvidence> {
  const { search } = services;
  const { read } = search.indexer;
  const { definition } = skill.stable;
  const all: KnownRequest[] = [
    ...spread(examplesOf(definition)).map((text) => ({ text, owner: skill.name })),
    ...realRequests(services, skill),
  ];
  const gists = all.map(({ text }) => gistOf(read(text)));
  const distinct = all.filter((_, at) => gists.indexOf(gists[at] as string) === at);
  // A sentence cannot be taken out of a description without making it another description.
  const described = [definition.description, definition.trigger.semantic].map(phraseOf);
  const tried = distinct.filter(({ text }) => !described.some((own) => own.includes(read(text).phrase)));
  const quoted = distinct.length - tried.length;

  const rankings = await rankHeldOut(search, tried, PLACES_SHOWN);
  if (!rankings) return { mode: "waiting", phrasings: [], quoted };
  const phrasings = tried.map(({ text, caller }, at): Phrasing => {
    const names = rankings[at] ?? [];
    const place = names.findIndex((name) => skillKey(name) === skillKey(skill.name)) + 1;
    return { text, agent: caller?.agent.name ?? null, place: place || null, first: names[0] ?? null };
  });
  phrasings.sort((a, b) => Number(a.place === 1) - Number(b.place === 1));
  return { mode: search.status().mode, phrasings, quoted };
}
