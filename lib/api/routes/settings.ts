import { identity } from "es-toolkit";
import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, verbRoute } from "@/lib/api/route";
import type { Fields } from "@/lib/platform/guard-fields";
import { ceilingPreviewSchema, previewCeiling } from "@/lib/runtime/settings/preview-ceiling";
import { getRuntimeSettings, runtimeSettingsSchema } from "@/lib/runtime/settings/runtime-settings";
import { updateRuntimeSettings } from "@/lib/runtime/settings/update-runtime-settings";

export const settingsRoutes: Route[] = [
  guardedRoute(
    verbRoute({
      method: "get",
      path: "/settings/runtime",
      summary: "Read the capability ceiling and how long approvals wait",
      verb: getRuntimeSettings,
      returns: runtimeSettingsSchema,
    }),
    identity<Fields>,
  ),
  guardedRoute(
    verbRoute({
      method: "patch",
      path: "/settings/runtime",
      summary: "Change the capability ceiling, or how long approvals wait",
      verb: updateRuntimeSettings,
      returns: runtimeSettingsSchema,
    }),
    identity<Fields>,
  ),
  verbRoute({
    method: "post",
    path: "/settings/runtime/preview",
    summary: "List the published skills that a capability ceiling would stop",
    verb: previewCeiling,
    returns: ceilingPreviewSchema,
  }),
];
