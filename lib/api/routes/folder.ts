import { type Route, verbRoute } from "@/lib/api/route";
import { folderListSchema, listFolders } from "@/lib/authoring/folder/list-folders";
import { reloadFolders } from "@/lib/authoring/folder/reload-folders";
import { revertFolders } from "@/lib/authoring/folder/revert-folders";

export const folderRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/folders",
    summary: "List the folders of the skills directory, and what came of each",
    verb: listFolders,
    returns: folderListSchema,
  }),
  verbRoute({
    method: "post",
    path: "/folders/reload",
    summary: "Read the skills directory again",
    verb: reloadFolders,
    returns: folderListSchema,
  }),
  verbRoute({
    method: "post",
    path: "/folders/revert",
    summary: "Load older files that were put back on purpose",
    verb: revertFolders,
    returns: folderListSchema,
  }),
];
