import { z } from "zod";
import { type Route, verbRoute } from "@/lib/api/route";
import { getRolloutFigures, rolloutFiguresSchema } from "@/lib/releases/views/get-rollout-figures";
import { listRolloutSamples, rolloutSampleSchema } from "@/lib/releases/views/list-rollout-samples";
import { listRollouts, rolloutSummarySchema } from "@/lib/releases/views/list-rollouts";
import { revealRolloutSample } from "@/lib/releases/views/reveal-rollout-sample";

export const releaseRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/rollouts",
    summary: "List rollouts, with what each waits for",
    verb: listRollouts,
    returns: z.object({
      items: z.array(rolloutSummarySchema),
      total: z.int(),
      page: z.int(),
      limit: z.int(),
    }),
  }),
  verbRoute({
    method: "get",
    path: "/skills/{name}/rollout/figures",
    summary: "Compare a rollout's two versions, and trace its evidence over time",
    verb: getRolloutFigures,
    returns: rolloutFiguresSchema,
  }),
  verbRoute({
    method: "get",
    path: "/skills/{name}/rollout/samples",
    summary: "Read calls on which a rollout's two versions parted",
    verb: listRolloutSamples,
    returns: z.object({ items: z.array(rolloutSampleSchema) }),
  }),
  verbRoute({
    method: "post",
    path: "/skills/{name}/rollout/samples/{call_id}/reveal",
    summary: "Read a private sample whole, which is audited",
    verb: revealRolloutSample,
    returns: rolloutSampleSchema,
  }),
];
