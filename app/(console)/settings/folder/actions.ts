"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { reloadFolders } from "@/lib/authoring/folder/reload-folders";
import { revertFolders } from "@/lib/authoring/folder/revert-folders";

export async function reloadFoldersAction(): ResultOf<typeof reloadFolders> {
  return perform(reloadFolders, {});
}

export async function revertFoldersAction(
  input: InputOf<typeof revertFolders>,
): ResultOf<typeof revertFolders> {
  return perform(revertFolders, input);
}
