import { DAY_MS } from "@/lib/platform/time-range";
import type { ActiveRollout } from "@/lib/routing/active-rollouts";
import { asReadBy, knownRequests } from "@/lib/routing/known-requests";
import { SEARCH_DAYS } from "@/lib/routing/learning/search-log";
import { type RoutingChanges, readsAlikeInSearch, routingChanges } from "@/lib/routing/routing-changes";
import type { KnownRequest } from "@/lib/routing/search/preview-routing";
import type { RuntimeServices } from "@/lib/runtime/services";
import { eachApart } from "./each-apart";
import {
  type ModelRun,
  type RoutingEvidence,
  readRouting,
  storeRouting,
  withoutWords,
} from "./routing-evidence";
import { hasModel, tryOnRequest } from "./shadow/try-on-request";

const MAX_LISTED = 100;
export const MAX_MODEL_RUNS = 20;
const UNCHANGED: RoutingChanges = { gained: [], lost: [], taken_examples: [], checked: 0, unchecked: 0 };

/** Searches by the agents that have the skill, or by any agent while none has it. */
function countSearches(
  { db, catalogue, keyring }: RuntimeServices,
  { skill, row }: ActiveRollout,
): Promise<number> {
  const { allowedAgents: agents = [], isSample = false } = catalogue.find(skill) ?? {};
  // The sample workspace's searches prove nothing about a real skill.
  const notIn = isSample ? [] : keyring.agentNames().filter((name) => keyring.agent(name)?.isSample);
  const agent = agents.length === 0 || agents.includes("*") ? { notIn } : { in: agents, notIn };
  return db.search.count({ where: { at: { gte: row.startedAt }, agent }, take: 10_000 });
}

/** Those so far, and one for each real request that it would newly win. A model that fails is asked again later. */
async function modelRuns(
  services: RuntimeServices,
  rollout: ActiveRollout,
  won: KnownRequest[],
  stopping: AbortSignal,
): Promise<ModelRun[]> {
  const { row, base } = rollout;
  if (base) return [];
  const made = (await readRouting(services.db, services.vault, row))?.runs ?? [];
  // A run holds a user's words, so it lasts no longer than their search, however long the rollout does.
  const oldest = new Date(services.now().getTime() - SEARCH_DAYS * DAY_MS);
  const runs = made.filter(
    ({ at = row.startedAt, waits_for }) =>
      new Date(at) > oldest && !(waits_for && row.accepted.includes(waits_for)),
  );
  for (const { text: query, caller } of hasModel(services) ? won : []) {
    if (!caller || runs.length >= MAX_MODEL_RUNS || runs.some((run) => run.query === query)) continue;
    try {
      runs.push(await tryOnRequest(services, rollout, { query, caller }, stopping));
    } catch {
      // Its error may quote the request.
      services.log.debug("The model could not fill in a new skill's arguments");
      break;
    }
  }
  return runs;
}

/** A shadow run starts after the skill was chosen, so wording is judged apart: live searches are ranked again with it. */
export async function shadowRouting(
  services: RuntimeServices,
  rollouts: ActiveRollout[],
  stopping: AbortSignal,
): Promise<void> {
  let all: KnownRequest[] | undefined;
  await eachApart(
    services,
    rollouts,
    { failure: "Cannot rank a staged version", stopping },
    async (rollout) => {
      const { row, base, candidate } = rollout;
      const ranked = await countSearches(services, rollout);
      let changes = UNCHANGED;
      let known: KnownRequest[] | undefined;
      if (!readsAlikeInSearch(base?.definition, candidate.definition)) {
        all ??= await knownRequests(services);
        known = asReadBy(all, (team) => team === services.catalogue.find(rollout.skill)?.team);
        changes = await routingChanges(services, candidate.definition, known);
      }
      // Half a ranking could pass a version that the other half would stop.
      if (changes.unchecked > 0) return;
      const gained = new Set(changes.gained.map(({ query }) => query));
      const won = known?.filter(({ text, isPrivate }) => !isPrivate && gained.has(text)) ?? [];
      const evidence: RoutingEvidence = {
        ...changes,
        gained: changes.gained.slice(0, MAX_LISTED),
        lost: changes.lost.slice(0, MAX_LISTED),
        taken_examples: changes.taken_examples.slice(0, MAX_LISTED),
        ranked,
        runs: await modelRuns(services, rollout, won, stopping),
      };
      // A request may have become private since the model ran on it.
      const isPrivate = (query: string): boolean => {
        const same = known?.filter(({ text }) => text === query) ?? [];
        return same.length > 0 && same.every((request) => request.isPrivate);
      };
      await storeRouting(services.db, services.vault, row, withoutWords(evidence, isPrivate));
    },
  );
}
