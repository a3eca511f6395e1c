import { type Route, verbRoute } from "@/lib/api/route";
import { demandGroupSchema } from "@/lib/insights/demand/describe-group";
import { dismissDemand } from "@/lib/insights/demand/dismiss-demand";
import { demandDraftSchema, draftFromDemand } from "@/lib/insights/demand/draft-from-demand";
import { demandSchema, listDemand } from "@/lib/insights/demand/list-demand";
import { restoreDemand } from "@/lib/insights/demand/restore-demand";
import { listOverlap, overlapSchema } from "@/lib/insights/overlap/list-overlap";

export const demandRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/overlap",
    summary: "List the pairs of skills that compete for the same requests",
    verb: listOverlap,
    returns: overlapSchema,
  }),
  verbRoute({
    method: "get",
    path: "/demand",
    summary: "List the searches that nothing fitted, in groups, largest first",
    verb: listDemand,
    returns: demandSchema,
  }),
  verbRoute({
    method: "post",
    path: "/demand/drafts",
    summary: "Word a new skill from unmet requests, without saving it",
    verb: draftFromDemand,
    returns: demandDraftSchema,
  }),
  verbRoute({
    method: "put",
    path: "/demand/{id}/dismissal",
    summary: "Dismiss a group of unmet demand",
    verb: dismissDemand,
    returns: demandGroupSchema,
  }),
  verbRoute({
    method: "delete",
    path: "/demand/{id}/dismissal",
    summary: "Bring back a dismissed group",
    verb: restoreDemand,
    returns: demandGroupSchema,
  }),
];
