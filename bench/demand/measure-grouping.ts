import { type DataSet, sample } from "@/bench/search/data-set";
import { loadSkills } from "@/bench/search/load-skills";
import { mean } from "@/bench/search/metrics";
import { percent, printTable, type Row } from "@/bench/search/table";
import type { Services } from "@/lib/cli/create-services";
import { groupRequests, THRESHOLDS } from "@/lib/insights/demand/group-requests";
import { paceUntil } from "@/lib/insights/demand/pace";
import type { Request } from "@/lib/routing/search/request";

const HELD_OUT_SKILLS = 80;
const QUERIES_PER_SKILL = 8;
const LIBRARY_SKILLS = 100;
const CANDIDATE_THRESHOLDS = Array.from({ length: 30 }, (_, step) => (step + 1) / 50);

/** A query whose skill is not in the library. `unmet` says that search was not confident of another. */
type Orphan = { request: Request; skill: string; unmet: boolean };
type Halves = { set: string; tuning: Orphan[]; reported: Orphan[] };
type Score = { precision: number; recall: number };

/** Takes skills out of the library. Alternate ones are for tuning, so the halves share no skill and no query. */
async function holdOut(services: Services, { name: set, skills, queries }: DataSet): Promise<Halves> {
  const queriesOf = (skill: string): string[] =>
    queries.filter(({ relevant }) => relevant.join() === skill).map(({ query }) => query);
  const repeated = skills.map(({ name }) => name).filter((name) => queriesOf(name).length > 1);
  const heldOut = sample(repeated, HELD_OUT_SKILLS);
  const others = skills.filter(({ name }) => !heldOut.includes(name));
  await loadSkills(services, sample(others, LIBRARY_SKILLS));
  const halves: Halves = { set, tuning: [], reported: [] };
  for (const [at, skill] of heldOut.entries()) {
    for (const query of sample(queriesOf(skill), QUERIES_PER_SKILL)) {
      const { confident } = await services.search.find(query, { limit: 1 });
      const request = services.search.indexer.read(query);
      (at % 2 === 0 ? halves.tuning : halves.reported).push({ request, skill, unmet: !confident });
    }
  }
  return halves;
}

function pairsAlike(labels: unknown[]): number {
  return labels.reduce(
    (sum: number, label, at) => sum + labels.slice(0, at).filter((l) => l === label).length,
    0,
  );
}

async function score({ search }: Services, orphans: Orphan[], threshold?: number): Promise<Score> {
  const skillOf = new Map(orphans.map(({ request, skill }) => [request, skill]));
  const groups = await groupRequests([...skillOf.keys()], search.indexer.index, paceUntil(), threshold);
  const right = groups.reduce((sum, group) => sum + pairsAlike(group.map((one) => skillOf.get(one))), 0);
  const joined = groups.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
  return { precision: right / joined, recall: right / pairsAlike([...skillOf.values()]) };
}

/** F0.5: a stranger in a group spoils a draft, while a split group only takes two rows. */
function merit({ precision, recall }: Score): number {
  return (1.25 * precision * recall) / (0.25 * precision + recall) || 0;
}

async function tune(services: Services, all: Halves[]): Promise<number> {
  let best = { threshold: 0, merit: -1 };
  for (const threshold of CANDIDATE_THRESHOLDS) {
    const scores = await Promise.all(all.map(({ tuning }) => score(services, tuning, threshold)));
    const average = mean(scores.map(merit));
    if (average > best.merit) best = { threshold, merit: average };
  }
  return best.threshold;
}

export async function measureGrouping(services: Services, sets: DataSet[]): Promise<void> {
  const all: Halves[] = [];
  for (const set of sets) {
    const halves = await holdOut(services, set);
    if (halves.reported.length > 0) all.push(halves);
    else console.error(`${set.name} is left out: too few of its skills have two queries to themselves.`);
  }
  const { model, mode } = services.search.status();
  console.log(`Model: ${model}. Threshold in use: ${THRESHOLDS[mode]}.`);
  console.log(`Best threshold on the tuning halves: ${await tune(services, all)}.`);
  const rows: Row[] = [];
  for (const { set, reported } of all) {
    const unmet = reported.filter((orphan) => orphan.unmet);
    const [ofAll, ofUnmet] = [await score(services, reported), await score(services, unmet)];
    rows.push({
      Set: set,
      Skills: new Set(reported.map(({ skill }) => skill)).size,
      Queries: reported.length,
      Precision: percent(ofAll.precision),
      Recall: percent(ofAll.recall),
      "Not confident": unmet.length,
      "Precision on those": percent(ofUnmet.precision),
      "Recall on those": percent(ofUnmet.recall),
    });
  }
  printTable("Pairs of queries on the reported halves, in percent", rows);
}
