"use server";

import { serverAction } from "@/app/_server/perform";
import { addExample } from "@/lib/authoring/routing/add-example";
import { previewEdit } from "@/lib/authoring/routing/preview-edit";
import { removeLessons } from "@/lib/routing/learning/remove-lessons";
import { mergeTags } from "@/lib/skills/tags/merge-tags";
import { removeAlias } from "@/lib/skills/tags/remove-alias";

export const addExampleAction = serverAction(addExample);
export const previewEditAction = serverAction(previewEdit);
export const removeLessonsAction = serverAction(removeLessons);
export const mergeTagsAction = serverAction(mergeTags);
export const removeAliasAction = serverAction(removeAlias);
