import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { reportFields, reportFilters } from "@/lib/insights/demand/report-fields";
import type { StudyServices } from "@/lib/insights/demand/studies";
import { pageOf } from "@/lib/platform/paging";
import { commaList, plainText } from "@/lib/platform/text";
import {
  describePair,
  detailPair,
  heaviestFirst,
  overlapDetailSchema,
  overlapPairSchema,
  weigh,
} from "./describe-pair";
import { type Pair, pairId, readPairs } from "./read-pairs";

export const overlapSchema = z.object({
  items: z.array(overlapPairSchema),
  opened: overlapDetailSchema.nullable().describe("The pair that `pair` names, whatever the filters."),
  examples: z.object({ read: z.int(), total: z.int() }).describe("Of all published skills."),
  ...reportFields,
});

export type Overlap = z.output<typeof overlapSchema>;

/** One of its skills is the team's, or it contests a search of the team's agents. */
function concerns({ catalogue }: StudyServices, { skills, contests }: Pair, team: string): boolean {
  return (
    skills.some((name) => catalogue.find(name)?.team === team) ||
    contests.some(({ search }) => search?.caller.agent.team === team)
  );
}

/** Users' own words, so it takes the right to read calls. */
export const listOverlap = verb({
  access: "calls:read",
  scope: "sifted",
  input: z.object({
    q: plainText(200).toLowerCase().default("").describe("A part of either skill's name."),
    pair: plainText(200).optional().describe("Two names, with a comma between."),
    ...reportFilters,
  }),
  run: async (
    services: StudyServices,
    actor,
    { q, pair: named, agent, team, ...paging },
  ): Promise<Overlap> => {
    const { pairs, ...reading } = await readPairs(services);
    const shown = pairs
      .filter(({ id, agents }) => id.toLowerCase().includes(q) && (!agent || agents.includes(agent)))
      .filter((pair) => !team || concerns(services, pair, team))
      .flatMap((pair) => {
        const contests = pair.contests.filter(({ search }) => !agent || !search || search.agent === agent);
        return contests.length > 0 ? { ...pair, contests, ...weigh(contests) } : [];
      })
      .sort((a, b) => heaviestFirst(a, b) || (a.id < b.id ? -1 : 1));
    const wanted = pairId(commaList(named ?? ""));
    const opened = pairs.find(({ id }) => id === wanted);
    return {
      items: pageOf(shown, paging).map((pair) => describePair(services, actor, pair)),
      total: shown.length,
      opened: opened ? detailPair(services, actor, opened) : null,
      ...paging,
      ...reading,
    };
  },
});
