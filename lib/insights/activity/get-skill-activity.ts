import { z } from "zod";
import { whyNotMember } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import { causeSchema, errorCauses } from "@/lib/insights/counts/error-causes";
import { stepFigures, stepFiguresSchema } from "@/lib/insights/counts/step-figures";
import { wrongArgumentSchema, wrongArguments } from "@/lib/insights/counts/wrong-arguments";
import { countOffers } from "@/lib/insights/offers/count-offers";
import { noOffers, offersSchema } from "@/lib/insights/offers/sum-offers";
import { chartRangeSchema, resolveChartRange } from "@/lib/insights/overview/chart-range";
import { callSeries, callSeriesSchema } from "@/lib/insights/overview/get-call-series";
import { RANGES } from "@/lib/insights/overview/time-slots";
import { findDependants } from "@/lib/insights/zombies/find-dependants";
import { nameSchema } from "@/lib/platform/text";
import type { RoutingServices } from "@/lib/routing/services";
import { requireSkill } from "@/lib/skills/find-skill";
import { callerSchema, callersOf } from "./callers-of";
import { releaseSchema, releasesOf } from "./releases-of";

const MAX_CAUSES = 50;

export const skillActivitySchema = z.object({
  name: z.string(),
  calls: callSeriesSchema,
  releases: z.array(releaseSchema).describe("Newest first, whatever the agent."),
  callers: z.array(callerSchema),
  reached_through: z
    .array(z.string())
    .describe("Published skills that call it or redirect to it. Such calls are counted under their names."),
  offers: offersSchema,
  errors: z.array(causeSchema).describe(`The ${MAX_CAUSES} most frequent causes.`),
  wrong_arguments: z.array(wrongArgumentSchema),
  steps: z.array(stepFiguresSchema).describe("The slowest first, by p95."),
  withheld: z
    .string()
    .nullable()
    .describe("Why `releases`, `errors`, `wrong_arguments` and `steps` are empty for this reader."),
});

export type SkillActivity = z.output<typeof skillActivitySchema>;

/** Its causes quote failed calls, so it takes the right to read calls. Other teams get only its counts. */
export const getSkillActivity = verb({
  access: "calls:read",
  scope: "sifted",
  input: chartRangeSchema.extend({
    name: nameSchema,
    range: z.enum(RANGES).default("7d").describe("Ends with the current hour. Ignored when `from` is given."),
    agent: nameSchema.optional(),
  }),
  run: async (services: RoutingServices, actor, input): Promise<SkillActivity> => {
    const { name, key, team } = await requireSkill(services.db, input.name);
    const withheld = whyNotMember(actor, { name, team })?.message ?? null;
    const range = resolveChartRange(input, services.now());
    const slot = range.whole;
    const { agent } = input;
    const filter = { skill: name, agent };
    const [calls, releases, callers, offers, errors, wrong_arguments, steps] = await Promise.all([
      callSeries(services, range, { filter, time_zone: input.time_zone }),
      withheld ? [] : releasesOf(services, name, slot),
      callersOf(services, name, slot),
      countOffers(services, { skills: [name], agent }, slot),
      withheld ? [] : errorCauses(services, filter, slot, MAX_CAUSES),
      withheld ? [] : wrongArguments(services, filter, slot),
      withheld ? [] : stepFigures(services, filter, slot),
    ]);
    const through = (findDependants(services.catalogue).get(key) ?? []).filter(
      ({ how, where }) => where === "stable" && (how === "calls" || how === "redirects"),
    );
    return {
      name,
      calls,
      releases,
      callers: callers.filter((caller) => agent === undefined || caller.agent === agent),
      reached_through: [...new Set(through.map((skill) => skill.name))],
      offers: offers.get(name) ?? noOffers(),
      errors,
      wrong_arguments,
      steps,
      withheld,
    };
  },
});
