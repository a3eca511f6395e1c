import { type Route, verbRoute } from "@/lib/api/route";
import { sampleStatusSchema } from "@/lib/insights/overview/sample-status";
import { getSample, sampleSchema } from "@/lib/sample/get-sample";
import { installSample } from "@/lib/sample/install-sample";
import { removeSample } from "@/lib/sample/remove-sample";

export const sampleRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/sample",
    summary: "Get the state of the sample workspace",
    verb: getSample,
    returns: sampleSchema,
  }),
  verbRoute({
    method: "post",
    path: "/sample",
    summary: "Start to install the sample workspace",
    statuses: [202],
    verb: installSample,
    returns: sampleStatusSchema,
  }),
  verbRoute({
    method: "delete",
    path: "/sample",
    summary: "Remove the sample workspace, and nothing else",
    verb: removeSample,
    returns: sampleStatusSchema,
  }),
];
