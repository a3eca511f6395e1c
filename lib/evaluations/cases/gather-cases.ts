import { setImmediate as nextTurn } from "node:timers/promises";
import { groupBy, uniqBy } from "es-toolkit";
import type { Stage } from "@/lib/evaluations/stage";
import type { RuntimeServices } from "@/lib/runtime/services";
import { skillKey } from "@/lib/skills/find-skill";
import { identityOf, type KnownCase, subjectOf } from "./case";
import { readCases } from "./case-store";
import { casesInSkill } from "./cases-in-skill";

/** As many as the widest mode puts before a model. */
const NEAR_DESCRIPTION = 12;
/** Many changed skills share `inAll`, since each request is one more search to wait for. */
const NEAR_REQUEST = { requests: 10, inAll: 500, skills: 3 };
/** Up to this many skills, a model may see them all at once, so each is a neighbour. */
const ALL_ARE_NEAR = 100;
const MAX_STORED_READ = 20_000;

export type Gathered = { cases: KnownCase[]; leftOut: number; warnings: string[] };

/** One from each list in turn, so that a cut leaves every list some. */
function inTurns<Item>(lists: Item[][]): Item[] {
  const rounds: Item[][] = [];
  for (const list of lists) {
    for (const [at, item] of list.entries()) {
      rounds[at] ??= [];
      rounds[at].push(item);
    }
  }
  return rounds.flat();
}

/** The keys of the skills that search puts beside this one, before or after the change, nearest first. */
export async function neighboursOf(
  { baseline, candidate }: Stage,
  key: string,
  own: KnownCase[] = [],
): Promise<string[]> {
  const found: string[][] = [];
  for (const { lineup } of new Set([candidate, baseline])) {
    const definition = lineup.find(key)?.definition;
    if (!definition) continue;
    const searches = [
      { query: `${definition.name} ${definition.description}`, limit: NEAR_DESCRIPTION },
      ...own.map(({ request }) => ({ query: request, limit: NEAR_REQUEST.skills })),
    ];
    for (const search of searches)
      found.push((await lineup.search(search)).matches.map(({ name }) => skillKey(name)));
  }
  return [...new Set(inTurns(found))].filter((each) => each !== key);
}

/** The known cases of some skills, of their neighbours, and for no skill. At most `limit`, of which they get half first. */
export async function gatherCases(
  services: RuntimeServices,
  stage: Stage,
  names: string[],
  limit: number,
): Promise<Gathered> {
  const sides = [stage.baseline.lineup, stage.candidate.lineup];
  const { team } = stage.baseline.caller.agent;
  const warnings = new Set<string>();
  const isSeen = (key: string): boolean => sides.some((lineup) => lineup.find(key));

  async function casesOf(keys: (string | null)[]): Promise<KnownCase[][]> {
    const named = keys.filter((key) => key !== null);
    const where = {
      OR: [{ skillKey: { in: named } }, ...(keys.includes(null) ? [{ skillKey: null, team }] : [])],
    };
    const stored = groupBy(
      await readCases(services, { where, take: MAX_STORED_READ }),
      (each) => `${subjectOf(each) ?? ""} `,
    );
    return keys.map((key) => {
      const definitions = new Set(sides.flatMap((lineup) => (key && lineup.find(key)?.definition) || []));
      const all: KnownCase[] = [
        ...(stored[`${key ?? ""} `] ?? []).map(
          ({ id: _id, created_at: _at, created_by: _by, ...each }) => each,
        ),
        ...[...definitions].flatMap((definition) => casesInSkill(definition, (said) => warnings.add(said))),
      ];
      return uniqBy(
        all.sort((a, b) => Number(a.model_labelled) - Number(b.model_labelled)),
        identityOf,
      );
    });
  }

  const focus = new Set(names.map(skillKey).filter(isSeen));
  if (focus.size === 0) return { cases: [], leftOut: 0, warnings: [] };
  const own = await casesOf([...focus]);
  const every = new Set(sides.flatMap((lineup) => lineup.names().map(skillKey)));
  const near: string[][] = [];
  const requests = Math.min(NEAR_REQUEST.requests, Math.floor(NEAR_REQUEST.inAll / focus.size));
  // Past the limit, the skills' own cases leave no room for more neighbours.
  for (const [at, key] of [...focus].slice(0, focus.size < every.size ? limit : 0).entries()) {
    near.push(await neighboursOf(stage, key, own[at]?.slice(0, requests)));
    await nextTurn();
  }
  const others = new Set([null, ...inTurns(near), ...(every.size <= ALL_ARE_NEAR ? every : [])]);
  const theirs = inTurns(await casesOf([...others].filter((key) => key === null || !focus.has(key))));
  const ours = inTurns(own);
  const share = Math.max(Math.ceil(limit / 2), limit - theirs.length);
  const all = uniqBy([...ours.slice(0, share), ...theirs, ...ours.slice(share)], identityOf);
  return { cases: all.slice(0, limit), leftOut: Math.max(0, all.length - limit), warnings: [...warnings] };
}
