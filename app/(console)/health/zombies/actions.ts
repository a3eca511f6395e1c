"use server";

import { serverAction } from "@/app/_server/perform";
import { archiveSkills, previewArchive } from "@/lib/insights/zombies/decide/archive-skills";
import { keepSkills } from "@/lib/insights/zombies/decide/keep-skills";
import { mergeSkills, previewMerge } from "@/lib/insights/zombies/decide/merge-skills";
import { previewUndo, undoDecisions } from "@/lib/insights/zombies/decide/undo-decisions";

export const keepSkillsAction = serverAction(keepSkills);
export const mergeSkillsAction = serverAction(mergeSkills);
export const previewMergeAction = serverAction(previewMerge);
export const archiveSkillsAction = serverAction(archiveSkills);
export const previewArchiveAction = serverAction(previewArchive);
export const undoDecisionsAction = serverAction(undoDecisions);
export const previewUndoAction = serverAction(previewUndo);
