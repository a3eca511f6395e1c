import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, verbRoute } from "@/lib/api/route";
import type { Fields } from "@/lib/platform/guard-fields";
import { getRetention, retentionStateSchema } from "@/lib/retention/get-retention";
import { previewRetention, retentionPreviewSchema } from "@/lib/retention/preview-retention";
import { retentionSchema } from "@/lib/retention/retention-days";
import { setRetention } from "@/lib/retention/set-retention";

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
