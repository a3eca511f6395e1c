import type { Caller } from "@/lib/access/caller";
import { verb } from "@/lib/access/verb";
import { channelLineup } from "@/lib/chat/channels/channel-lineup";
import { waitingReleases } from "@/lib/chat/channels/waiting-releases";
import { isJsonObject } from "@/lib/platform/json";
import { inWords, rule, say } from "@/lib/platform/message";
import { nearestNames } from "@/lib/platform/nearest-names";
import { Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import { ownsSkill } from "@/lib/routing/reach";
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

function requireKnown({ catalogue }: RoutingServices, name: string): CatalogueSkill {
  const skill = catalogue.find(name);
  if (skill) return skill;
  const names = catalogue.all().map((each) => each.name);
  throw new Refusal(404, "playground.unknown_skill", {
    hasNearest: names.length > 0,
    nearest: nearestNames(name, names, 3),
  });
}

/** The model's own last query, if it searched. */
function queryOf(turn: Turn): string {
  const search = callsOf(turn).findLast(({ skill, error }) => isSearch({ skill }) && !error);
  return isJsonObject(search?.input) ? String(search.input.query) : turn.message;
}

async function diagnoseRank(lineup: Lineup, turn: Turn, name: string): Promise<Diagnosis> {
  const query = queryOf(turn);
  const { matches } = await lineup.search({ query, limit: MAX_RESULTS });
  const place = matches.findIndex((match) => match.name === name);
  const match = matches[place];
  const asked = say("subject.request", { isMessage: query === turn.message });
  if (!match) {
    return {
      verdict: "ranked_low",
      message: inWords("diagnosis.not_found", {
        isCut: matches.length >= MAX_RESULTS,
        max: MAX_RESULTS,
        asked,
      }),
    };
  }
  const offered = new Set(offersOf(turn).map((offer) => offer.name));
  const standing = inWords("diagnosis.rank", { place: place + 1, asked, score: match.score.toFixed(2) });
  const explanation = match.explain();
  if (offered.size === 0 || matches.slice(place).some((lower) => offered.has(lower.name))) {
    const message = inWords("diagnosis.not_offered", { standing });
    return { verdict: "not_offered", message, explanation };
  }
  return {
    verdict: "ranked_low",
    message: inWords("diagnosis.ranked_low", { standing, count: offered.size }),
    explanation,
  };
}

async function diagnoseAbsence(
  services: RoutingServices,
  caller: Caller,
  turn: Turn,
  skill: CatalogueSkill,
): Promise<Diagnosis> {
  const isOwn = !caller.operator || ownsSkill(services, caller.operator, skill.name);
  const waiting = (await waitingReleases(services, isOwn ? turn.channel : "stable")).get(
    skillKey(skill.name),
  );
  const hidden = whyHidden(services.catalogue, { ...skill, stable: waiting ?? skill.stable }, caller);
  if (hidden) return { verdict: "hidden", message: explainHidden(hidden, skill.name, caller) };
  const kind = (waiting ?? skill.stable)?.definition.serve_as?.kind;
  if (kind) return { verdict: "hidden", message: inWords("diagnosis.not_a_tool", { kind }) };
  return diagnoseRank(await channelLineup(services, caller, turn.channel), turn, skill.name);
}

/** Why a skill was not called in a turn. Offers and calls are as recorded; access and rank are as they stand now. */
export const diagnoseSkill = verb({
  access: "skills:run",
  scope: "own",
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
