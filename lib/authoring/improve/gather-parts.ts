import { systemActor } from "@/lib/access/actor";
import { type KnownCase, known } from "@/lib/evaluations/cases/case";
import { storeCases } from "@/lib/evaluations/cases/case-store";
import { writeCases } from "@/lib/evaluations/cases/draft-cases";
import { gatherCases } from "@/lib/evaluations/cases/gather-cases";
import type { PatientProvider } from "@/lib/evaluations/running/patient-provider";
import { stageFor } from "@/lib/evaluations/stage";
import { Refusal } from "@/lib/platform/refusal";
import { withQueries } from "@/lib/routing/learning/words";
import { examplesOf } from "@/lib/routing/search/entry";
import { gistOf } from "@/lib/routing/search/held-out";
import type { RuntimeServices } from "@/lib/runtime/services";
import { splitCases } from "./split-cases";
import type { Parts, State } from "./state";

export const IMPROVER = systemActor("improver");
/** With fewer of the skill's own cases to report on, a model drafts more. */
const WANTED_TO_REPORT = 3;
const DRAFTED = 12;
const MISROUTES = { read: 2_000, taken: 30 };
const MAX_PART = 60;

/** Real requests that search ranked elsewhere, and for which this skill alone was then called. */
async function misroutedTo(
  services: RuntimeServices,
  { skill: { name }, setting }: State,
): Promise<KnownCase[]> {
  await services.searchLog.storeSearches();
  const searches = await services.db.search.findMany({
    where: { agent: setting.agent, isPrivate: false, chosen: { equals: [name] } },
    select: { sealedQuery: true, offered: true },
    orderBy: { at: "desc" },
    take: MISROUTES.read,
  });
  const missed = searches.filter(({ offered }) => offered[0] !== name).slice(0, MISROUTES.taken);
  return withQueries(services, missed).map(({ query }) => known("search", { request: query, skill: name }));
}

/** As many cases as the budget can run: each part once as a baseline, two in each round, and the report. */
function partSize({ maxRequests, maxRounds, runs, setting }: State): number {
  const requestsForCase = runs * (setting.mode === "two-stage" ? 2 : 1);
  const forCases = maxRequests - maxRounds - 1;
  return Math.min(MAX_PART, Math.floor(forCases / (requestsForCase * (3 + 2 * maxRounds))));
}

export async function gatherParts(
  services: RuntimeServices,
  state: State,
  writer: PatientProvider,
  signal: AbortSignal,
): Promise<Parts> {
  const { name, stable } = state.skill;
  const stage = stageFor(services, state.setting);
  const size = partSize(state);
  if (size === 0) throw new Refusal(422, "improve.too_few_cases", { name });
  const misrouted = (await misroutedTo(services, state)).slice(0, size);
  const about = {
    name,
    examples: examplesOf(stable.definition),
    gistOf: (request: string): string => gistOf(services.search.indexer.read(request)),
  };
  async function gather(): Promise<Parts> {
    const { cases } = await gatherCases(services, stage, [name], 3 * size - misrouted.length);
    return splitCases([...cases, ...misrouted], about);
  }
  const ownIn = (cases: KnownCase[]): number => cases.filter(({ skill }) => skill === name).length;

  let parts = await gather();
  if (ownIn(parts.report) < WANTED_TO_REPORT) {
    const drafted = await writeCases(writer, { stage, name, count: DRAFTED }, signal);
    if (drafted.length > 0) await storeCases(services, IMPROVER, drafted);
    parts = await gather();
  }
  if (Object.values(parts).some((part) => ownIn(part) === 0))
    throw new Refusal(422, "improve.too_few_cases", { name });
  return parts;
}
