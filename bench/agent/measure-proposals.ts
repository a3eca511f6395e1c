import { setTimeout as sleep } from "node:timers/promises";
import { countBy, mapValues, omit, sumBy } from "es-toolkit";
import type { Query } from "@/bench/search/data-set";
import { waitForEmbeddings } from "@/bench/search/load-skills";
import type { Row } from "@/bench/search/table";
import { systemActor } from "@/lib/access/actor";
import { getImprovement } from "@/lib/authoring/improve/get-improvement";
import { improveSkill } from "@/lib/authoring/improve/improve-skills";
import { propertiesOf, reword } from "@/lib/authoring/improve/wording";
import { saveSkill } from "@/lib/authoring/save-skill";
import type { Services } from "@/lib/cli/create-services";
import { addCases } from "@/lib/evaluations/cases/add-cases";
import { getEvaluation } from "@/lib/evaluations/get-evaluation";
import type { Side } from "@/lib/evaluations/plan";
import { startEvaluation } from "@/lib/evaluations/start-evaluation";
import { answered } from "@/lib/evaluations/tally";
import type { JsonObject } from "@/lib/platform/json";
import type { SkillDefinition } from "@/lib/skills/document";
import { AGENT } from "./measure-mode";

const ACTOR = systemActor("bench");
const TERMS = { agent: AGENT, rounds: 1, max_requests: 50 };
const UNSEEN = { own: 8, neighbours: 4 };

type Labelled = { request: string; skill: string };

function labelled(queries: Query[]): Labelled[] {
  return queries.flatMap(({ query, relevant: [skill, other] }) =>
    skill && !other ? { request: query, skill } : [],
  );
}

/** As a hurried import leaves a skill: its name and its fields, and no word on either. */
function impoverish(definition: SkillDefinition): SkillDefinition {
  const properties = mapValues(propertiesOf(definition), (schema) =>
    omit(schema as JsonObject, ["description"]),
  );
  return {
    ...definition,
    description: "Internal endpoint.",
    input_schema: { ...definition.input_schema, properties },
  };
}

async function whenEnded<View extends { status: string }>(read: () => Promise<View>): Promise<View> {
  for (;;) {
    const view = await read();
    if (view.status !== "running") return view;
    await sleep(1_000);
  }
}

/** Other skills' requests, for which the proposed wording is likeliest to be offered. */
async function contested({ search }: Services, description: string, others: Labelled[]): Promise<Labelled[]> {
  const near = (await search.find(description, { limit: 50 })).matches.map(({ skill }) => skill.name);
  return near
    .flatMap((name) => others.filter(({ skill }) => skill === name).slice(0, 2))
    .slice(0, UNSEEN.neighbours);
}

async function measureOne(
  services: Services,
  poor: SkillDefinition,
  unseen: Labelled[],
  log: boolean,
): Promise<Row> {
  const { name } = poor;
  const { id } = await improveSkill(services, ACTOR, { name, ...TERMS });
  const { outcome, summary, before, proposal, rounds, usage } = await whenEnded(() =>
    getImprovement(services, ACTOR, { id }),
  );
  if (log)
    console.error(
      name,
      summary,
      ...rounds.map(
        ({ wording, evaluation }) =>
          `\n  +${evaluation?.result?.wins} -${evaluation?.result?.losses} ${JSON.stringify(wording)}`,
      ),
    );
  const row = { Skill: name, Outcome: outcome ?? "failed", Requests: usage.requests };
  if (outcome !== "better" || !proposal) return { ...row, "Own cases": "", "Neighbours'": "" };

  const cases = [
    ...unseen.filter(({ skill }) => skill === name).slice(0, UNSEEN.own),
    ...(await contested(
      services,
      proposal.description,
      unseen.filter(({ skill }) => skill !== name),
    )),
  ];
  const order = { agent: AGENT, runs: 1, cases, candidates: [reword(poor, before, proposal)] };
  const started = await startEvaluation(services, ACTOR, order);
  const { results } = await whenEnded(() => getEvaluation(services, ACTOR, { id: started.id }));
  const change = (isOwn: boolean): string => {
    const runs = results.filter(({ skill }) => (skill === name) === isOwn).flatMap(answered);
    const right = (side: Side): number => sumBy(runs, (run) => Number(run[side].right));
    return `${right("baseline")} → ${right("candidate")} of ${runs.length}`;
  };
  const measured = { ...row, "Own cases": change(true), "Neighbours'": change(false) };
  if (log) console.error(measured);
  return measured;
}

/** Spoils the wording of the skills with most requests, improves each on `known`, and judges its draft on `unseen`. */
export async function measureProposals(
  services: Services,
  { known, unseen, count, log }: { known: Query[]; unseen: Query[]; count: number; log: boolean },
): Promise<Row[]> {
  const cases = labelled(known);
  const commonest = Object.entries(countBy(cases, ({ skill }) => skill)).sort(([, a], [, b]) => b - a);
  const poor = commonest
    .slice(0, count)
    .flatMap(([name]) => services.catalogue.find(name)?.stable ?? [])
    .map(({ definition }) => impoverish(definition));
  for (const document of poor)
    await saveSkill(services, ACTOR, { name: document.name, document, channel: "stable" });
  await waitForEmbeddings(services);
  await addCases(services, ACTOR, { cases });
  const fresh = labelled(unseen).filter(({ request }) => !cases.some((each) => each.request === request));
  const rows: Row[] = [];
  for (const definition of poor) rows.push(await measureOne(services, definition, fresh, log));
  return rows;
}
