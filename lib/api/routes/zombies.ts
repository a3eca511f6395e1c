import { type Route, verbRoute } from "@/lib/api/route";
import { archiveSkills, previewArchive } from "@/lib/insights/zombies/decide/archive-skills";
import { keepSkills } from "@/lib/insights/zombies/decide/keep-skills";
import { mergeSkills, previewMerge } from "@/lib/insights/zombies/decide/merge-skills";
import { planPreviewSchema } from "@/lib/insights/zombies/decide/preview-plan";
import { previewUndo, undoDecisions } from "@/lib/insights/zombies/decide/undo-decisions";
import { decidedSchema } from "@/lib/insights/zombies/decision";
import { decisionPageSchema, listDecisions } from "@/lib/insights/zombies/list-decisions";
import { listZombies, zombieQueueSchema } from "@/lib/insights/zombies/list-zombies";

export const zombieRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/zombies",
    summary: "List the skills that nobody calls, and why",
    verb: listZombies,
    returns: zombieQueueSchema,
  }),
  verbRoute({
    method: "get",
    path: "/zombies/decisions",
    summary: "List past decisions on zombies",
    verb: listDecisions,
    returns: decisionPageSchema,
  }),
  verbRoute({
    method: "post",
    path: "/zombies/keep",
    summary: "Hold skills out of the review queue until a date",
    verb: keepSkills,
    returns: decidedSchema,
  }),
  verbRoute({
    method: "post",
    path: "/zombies/merge",
    summary: "Merge skills into others",
    verb: mergeSkills,
    returns: decidedSchema,
  }),
  verbRoute({
    method: "post",
    path: "/zombies/merge/preview",
    summary: "Show what merging would change",
    verb: previewMerge,
    returns: planPreviewSchema,
  }),
  verbRoute({
    method: "post",
    path: "/zombies/archive",
    summary: "Archive skills",
    verb: archiveSkills,
    returns: decidedSchema,
  }),
  verbRoute({
    method: "post",
    path: "/zombies/archive/preview",
    summary: "Show what archiving would change",
    verb: previewArchive,
    returns: planPreviewSchema,
  }),
  verbRoute({
    method: "post",
    path: "/zombies/undo",
    summary: "Undo decisions",
    verb: undoDecisions,
    returns: decidedSchema,
  }),
  verbRoute({
    method: "post",
    path: "/zombies/undo/preview",
    summary: "Show what undoing would change",
    verb: previewUndo,
    returns: planPreviewSchema,
  }),
];
