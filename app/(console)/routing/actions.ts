"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { addExample } from "@/lib/authoring/routing/add-example";
import { previewEdit } from "@/lib/authoring/routing/preview-edit";
import { removeLessons } from "@/lib/routing/learning/remove-lessons";
import { mergeTags } from "@/lib/skills/tags/merge-tags";
import { removeAlias } from "@/lib/skills/tags/remove-alias";

export async function addExampleAction(input: InputOf<typeof addExample>): ResultOf<typeof addExample> {
  return perform(addExample, input);
}

export async function previewEditAction(input: InputOf<typeof previewEdit>): ResultOf<typeof previewEdit> {
  return perform(previewEdit, input);
}

export async function removeLessonsAction(
  input: InputOf<typeof removeLessons>,
): ResultOf<typeof removeLessons> {
  return perform(removeLessons, input);
}

export async function mergeTagsAction(input: InputOf<typeof mergeTags>): ResultOf<typeof mergeTags> {
  return perform(mergeTags, input);
}

export async function removeAliasAction(input: InputOf<typeof removeAlias>): ResultOf<typeof removeAlias> {
  return perform(removeAlias, input);
}
