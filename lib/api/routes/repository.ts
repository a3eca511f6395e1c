import { rateLimited } from "@/lib/api/rate-limited";
import { type Route, verbRoute } from "@/lib/api/route";
import { MAX_IMPORT_BYTES } from "@/lib/formats/import/entry";
import { applyFolder, planFolder } from "@/lib/repository/apply-folder";
import { exportSettings, settingsExportSchema } from "@/lib/repository/export-settings";
import { getPatch, patchSchema } from "@/lib/repository/get-patch";
import { listManaged, managedListSchema } from "@/lib/repository/list-managed";
import { planSchema } from "@/lib/repository/plan/report";

export const repositoryRoutes: Route[] = [
  verbRoute({
    method: "post",
    path: "/repository/plan",
    summary: "Show what applying a repository's files would change",
    verb: planFolder,
    maxBytes: MAX_IMPORT_BYTES,
    returns: planSchema,
  }),
  verbRoute({
    method: "post",
    path: "/repository/apply",
    summary: "Apply a repository's files, all or nothing",
    verb: applyFolder,
    maxBytes: MAX_IMPORT_BYTES,
    returns: planSchema,
  }),
  verbRoute({
    method: "get",
    path: "/repository/settings",
    summary: "Export agents, connections and alerts as files, with variables for their secrets",
    verb: exportSettings,
    returns: settingsExportSchema,
  }),
  verbRoute({
    method: "get",
    path: "/repository/managed",
    summary: "List what repositories manage, and what was edited since",
    verb: listManaged,
    returns: managedListSchema,
  }),
  verbRoute({
    method: "get",
    path: "/repository/patch",
    summary: "Get an edit of something that a repository manages, as a patch",
    verb: getPatch,
    returns: patchSchema,
  }),
].map(rateLimited);
