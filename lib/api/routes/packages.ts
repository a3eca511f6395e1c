import { type Route, verbRoute } from "@/lib/api/route";
import { listPackageProgress, progressListSchema } from "@/lib/authoring/packages/list-progress";

export const packageRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/packages/progress",
    summary: "Show the Python packages that this replica is resolving or installing",
    verb: listPackageProgress,
    returns: progressListSchema,
  }),
];
