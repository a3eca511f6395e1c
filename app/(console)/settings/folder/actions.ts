"use server";

import { perform, type ResultOf, serverAction } from "@/app/_server/perform";
import { reloadFolders } from "@/lib/authoring/folder/reload-folders";
import { revertFolders } from "@/lib/authoring/folder/revert-folders";

export async function reloadFoldersAction(): ResultOf<typeof reloadFolders> {
  return perform(reloadFolders, {});
}

export const revertFoldersAction = serverAction(revertFolders);
