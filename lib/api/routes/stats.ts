import { identity } from "es-toolkit";
import { z } from "zod";
import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, verbRoute } from "@/lib/api/route";
import { listSkillStats, skillStatsSchema } from "@/lib/insights/activity/list-skill-stats";
import { causeSchema } from "@/lib/insights/counts/error-causes";
import { callSeriesSchema, getCallSeries } from "@/lib/insights/overview/get-call-series";
import { getOverview, overviewSchema } from "@/lib/insights/overview/get-overview";
import { listErrorCauses } from "@/lib/insights/overview/list-error-causes";
import { getUsageSeries, usageSeriesSchema } from "@/lib/insights/usage/get-usage-series";
import { budgetSchema, listBudgets } from "@/lib/insights/usage/list-budgets";
import { definitionCostsSchema, listDefinitionCosts } from "@/lib/insights/usage/list-definition-costs";
import { listUsage, usageSchema } from "@/lib/insights/usage/list-usage";
import { setZombieDays } from "@/lib/insights/zombies/set-zombie-days";
import type { Fields } from "@/lib/platform/guard-fields";

export const statsRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/stats/skills",
    summary: "Count each skill's live calls",
    verb: listSkillStats,
    returns: z.object({
      items: z.array(skillStatsSchema),
      next_cursor: z.string().nullable(),
      zombie_days: z.int(),
    }),
  }),
  verbRoute({
    method: "get",
    path: "/stats/overview",
    summary: "Count live calls over time, rank skills, and list what needs a person",
    verb: getOverview,
    returns: overviewSchema,
  }),
  verbRoute({
    method: "get",
    path: "/stats/calls",
    summary: "Count live calls over time, against the period before",
    verb: getCallSeries,
    returns: callSeriesSchema,
  }),
  verbRoute({
    method: "get",
    path: "/stats/errors",
    summary: "Group failed live calls by cause, each with a sample call",
    verb: listErrorCauses,
    returns: z.object({ items: z.array(causeSchema) }),
  }),
  verbRoute({
    method: "get",
    path: "/stats/usage",
    summary: "Sum models' tokens and cost by agent, skill, user, model or purpose",
    verb: listUsage,
    returns: usageSchema,
  }),
  verbRoute({
    method: "get",
    path: "/stats/usage/series",
    summary: "Sum models' tokens and cost over time",
    verb: getUsageSeries,
    returns: usageSeriesSchema,
  }),
  verbRoute({
    method: "get",
    path: "/stats/usage/definitions",
    summary: "Sum what each skill's definition has cost by being offered to models",
    verb: listDefinitionCosts,
    returns: definitionCostsSchema,
  }),
  verbRoute({
    method: "get",
    path: "/stats/budgets",
    summary: "List agents' budgets, with today's spending",
    verb: listBudgets,
    returns: z.object({ items: z.array(budgetSchema) }),
  }),
  guardedRoute(
    verbRoute({
      method: "put",
      path: "/settings/stats",
      summary: "Set how long a skill may go uncalled before it is a zombie",
      verb: setZombieDays,
      returns: setZombieDays.input.omit({ if_match: true }),
    }),
    identity<Fields>,
  ),
];
