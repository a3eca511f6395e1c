import type { Caller } from "@/lib/access/caller";
import { verb } from "@/lib/access/verb";
import { channelLineup } from "@/lib/chat/channels/channel-lineup";
import { waitingReleases } from "@/lib/chat/channels/waiting-releases";
import { isJsonObject } from "@/lib/platform/json";
import { rule } from "@/lib/platform/message";
import { nearestNames } from "@/lib/platform/nearest-names";
import { Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import { MAX_RESULTS } from "@/lib/routing/search/search-skills";
import type { RoutingServices } from "@/lib/routing/services";
import { whyHidden } from "@/lib/routing/visibility";
import type { Lineup } from "@/lib/runtime/lineup";
import { skillKey } from "@/lib/skills/find-skill";
import { callsOf, type Turn } from "./conversation";
import { readConversation } from "./conversation-store";
import { hidesText, isSearch, shownOffer } from "./conversation-view";
import { type Diagnosis, diagnoseFromRecord, explainHidden, offersOf } from "./diagnosis";
import { findTurn, paneCaller, turnPlaceSchema } from "./find-turn";

const RANK_HIGHER = "Add this request to its trigger examples, or put its words in the description.";

function requireKnown({ catalogue }: RoutingServices, name: string): CatalogueSkill {
  const skill = catalogue.find(name);
  if (skill) return skill;
  const names = catalogue.all().map((each) => each.name);
  throw new Refusal(404, "playground.unknown_skill", {
    hasNearest: names.length > 0,
    nearest: nearestNames(name, names, 3),
  });
}

/** In search mode, the model writes the query. Undefined when it wrote none. */
function queryOf(turn: Turn): string | undefined {
  if (turn.rounds[0]?.mode !== "search") return turn.message;
  const search = callsOf(turn).findLast(({ skill, error }) => isSearch({ skill }) && !error);
  return isJsonObject(search?.input) ? String(search.input.query) : undefined;
}

async function diagnoseRank(lineup: Lineup, turn: Turn, name: string): Promise<Diagnosis> {
  const query = queryOf(turn);
  if (query === undefined) {
    const message =
      "In search mode the model sees a skill only after it calls search_skill. Tell it to in the agent's system prompt, or try inject mode.";
    return { verdict: "not_searched", message };
  }
  const { matches } = await lineup.search({ query, limit: MAX_RESULTS });
  const place = matches.findIndex((match) => match.name === name);
  const match = matches[place];
  const asked = query === turn.message ? "this message" : "the model's search";
  if (!match) {
    const standing =
      matches.length < MAX_RESULTS
        ? "Search finds nothing in it"
        : `It is not among the first ${MAX_RESULTS}`;
    return { verdict: "ranked_low", message: `${standing} for ${asked}. ${RANK_HIGHER}` };
  }
  const offered = new Set(offersOf(turn).map((offer) => offer.name));
  const standing = `It ranks ${place + 1} for ${asked}, with a score of ${match.score.toFixed(2)}`;
  const explanation = match.explain();
  if (offered.size === 0 || matches.slice(place).some((lower) => offered.has(lower.name))) {
    const message = `${standing}. That is today's rank, and it or its access may have changed since. Send the message again.`;
    return { verdict: "not_offered", message, explanation };
  }
  return {
    verdict: "ranked_low",
    message: `${standing}, and ${offered.size} were offered. ${RANK_HIGHER}`,
    explanation,
  };
}

async function diagnoseAbsence(
  services: RoutingServices,
  caller: Caller,
  turn: Turn,
  skill: CatalogueSkill,
): Promise<Diagnosis> {
  const waiting = (await waitingReleases(services, turn.channel)).get(skillKey(skill.name));
  const hidden = whyHidden(services.catalogue, { ...skill, stable: waiting ?? skill.stable }, caller);
  if (hidden) return { verdict: "hidden", message: explainHidden(hidden, skill.name, caller) };
  const kind = (waiting ?? skill.stable)?.definition.serve_as?.kind;
  if (kind)
    return { verdict: "hidden", message: `It is a ${kind} for MCP clients, so no model gets it as a tool.` };
  return diagnoseRank(await channelLineup(services, caller, turn.channel), turn, skill.name);
}

/** Why a skill was not called in a turn. Offers and calls are as recorded; access and rank are as they stand now. */
export const diagnoseSkill = verb({
  access: "skills:run",
  input: turnPlaceSchema.extend({ skill: plainText(200).min(1, rule("playground.no_skill_name")) }),
  run: async (services: RoutingServices, actor, { id, skill: name, ...place }): Promise<Diagnosis> => {
    const { conversation } = await readConversation(services, actor, id);
    const turn = findTurn(conversation, place);
    const skill = requireKnown(services, name);
    const diagnosis =
      diagnoseFromRecord(turn, skill.name) ??
      (await diagnoseAbsence(services, paneCaller(services, actor, conversation, place), turn, skill));
    return shownOffer(diagnosis, hidesText(conversation));
  },
});
