import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, verbRoute } from "@/lib/api/route";
import { getRetention, retentionStateSchema } from "@/lib/insights/retention/get-retention";
import { previewRetention, retentionPreviewSchema } from "@/lib/insights/retention/preview-retention";
import { retentionSchema } from "@/lib/insights/retention/retention-days";
import { setRetention } from "@/lib/insights/retention/set-retention";
import type { Fields } from "@/lib/platform/guard-fields";

const guardedDays = ({ retention_days }: Fields): Fields => ({ retention_days });

export const retentionRoutes: Route[] = [
  guardedRoute(
    verbRoute({
      method: "get",
      path: "/settings/data",
      summary: "Read how long payloads are kept",
      verb: getRetention,
      returns: retentionStateSchema,
    }),
    guardedDays,
  ),
  guardedRoute(
    verbRoute({
      method: "put",
      path: "/settings/data",
      summary: "Set how long payloads are kept, and delete those that are older",
      verb: setRetention,
      returns: retentionSchema,
    }),
    guardedDays,
  ),
  verbRoute({
    method: "post",
    path: "/settings/data/preview",
    summary: "Count what a retention period would delete now",
    verb: previewRetention,
    returns: retentionPreviewSchema,
  }),
];
