import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { RuntimeServices } from "@/lib/runtime/services";
import { inTurn } from "./in-turn";
import { type FolderList, listFolders } from "./list-folders";
import { loadDirectory } from "./load-directory";

/** For a volume that reports no changes, and for tests that failed by chance. */
export const reloadFolders = verb({
  access: "skills:publish",
  scope: "open",
  input: z.object({}),
  run: async (services: RuntimeServices, actor): Promise<FolderList> => {
    await inTurn(() => loadDirectory(services, { everything: true, retest: true }));
    return listFolders(services, actor, {});
  },
});
