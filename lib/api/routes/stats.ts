import { identity } from "es-toolkit";
import { z } from "zod";
import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, verbRoute } from "@/lib/api/route";
import { listSkillStats, skillStatsSchema } from "@/lib/insights/activity/list-skill-stats";
import { causeSchema } from "@/lib/insights/counts/error-causes";
import { callSeriesSchema, getCallSeries } from "@/lib/insights/overview/get-call-series";
import { getOverview, overviewSchema } from "@/lib/insights/overview/get-overview";
import { listErrorCauses } from "@/lib/insights/overview/list-error-causes";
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
