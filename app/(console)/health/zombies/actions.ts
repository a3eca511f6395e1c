"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { archiveSkills, previewArchive } from "@/lib/insights/zombies/decide/archive-skills";
import { keepSkills } from "@/lib/insights/zombies/decide/keep-skills";
import { mergeSkills, previewMerge } from "@/lib/insights/zombies/decide/merge-skills";
import { previewUndo, undoDecisions } from "@/lib/insights/zombies/decide/undo-decisions";

export async function keepSkillsAction(input: InputOf<typeof keepSkills>): ResultOf<typeof keepSkills> {
  return perform(keepSkills, input);
}

export async function mergeSkillsAction(input: InputOf<typeof mergeSkills>): ResultOf<typeof mergeSkills> {
  return perform(mergeSkills, input);
}

export async function previewMergeAction(input: InputOf<typeof previewMerge>): ResultOf<typeof previewMerge> {
  return perform(previewMerge, input);
}

export async function archiveSkillsAction(
  input: InputOf<typeof archiveSkills>,
): ResultOf<typeof archiveSkills> {
  return perform(archiveSkills, input);
}

export async function previewArchiveAction(
  input: InputOf<typeof previewArchive>,
): ResultOf<typeof previewArchive> {
  return perform(previewArchive, input);
}

export async function undoDecisionsAction(
  input: InputOf<typeof undoDecisions>,
): ResultOf<typeof undoDecisions> {
  return perform(undoDecisions, input);
}

export async function previewUndoAction(input: InputOf<typeof previewUndo>): ResultOf<typeof previewUndo> {
  return perform(previewUndo, input);
}
