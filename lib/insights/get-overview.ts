import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import { countsBySkill } from "./counts/counts-by-skill";
import { firstSteps, firstStepsSchema } from "./first-steps";
import { storedFilter } from "./overview/call-filter";
import { resolveChartRange } from "./overview/chart-range";
import { callSeries, callSeriesInput, callSeriesSchema } from "./overview/get-call-series";
import { gotWorse } from "./overview/got-worse";
import { openItems, openItemsSchema } from "./overview/open-items";
import { worseSkillSchema, worseSkills } from "./overview/worse-skills";
import { rankedSkillSchema, rankSkills } from "./rank-skills";

export const overviewSchema = callSeriesSchema.extend({
  busiest: z.array(rankedSkillSchema),
  most_failing: z.array(rankedSkillSchema),
  attention: openItemsSchema
    .extend({ worse_skills: z.array(worseSkillSchema) })
    .describe("What needs a person. Only `worse_skills` follows the range and the filters."),
  waiting_approvals: z.int(),
  first_steps: firstStepsSchema.nullable(),
});

export type Overview = z.output<typeof overviewSchema>;

export const getOverview = verb({
  access: "library:read",
  input: callSeriesInput.omit({ skill: true }),
  run: async (services: ConnectorServices, _actor, input): Promise<Overview> => {
    const range = resolveChartRange(input, services.now());
    const filter = await storedFilter(services, input);
    const [series, counts, countsBefore, open, first_steps] = await Promise.all([
      callSeries(services, range, { filter, time_zone: input.time_zone }),
      countsBySkill(services, filter, range.whole),
      countsBySkill(services, filter, range.previous),
      openItems(services),
      firstSteps(services),
    ]);
    const worse_skills = await worseSkills(services, filter, range, gotWorse(counts, countsBefore));
    return {
      ...series,
      busiest: rankSkills(counts, "calls"),
      most_failing: rankSkills(counts, "failures"),
      attention: { worse_skills, ...open },
      waiting_approvals: open.approvals.total,
      first_steps,
    };
  },
});
