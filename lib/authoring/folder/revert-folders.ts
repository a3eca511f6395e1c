import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { inTurn } from "./in-turn";
import { type FolderList, listFolders } from "./list-folders";
import { loadDirectory } from "./load-directory";
import { hasChosenFiles, type OlderFolder, readHoldings } from "./replicas";
import { writeSightings } from "./sightings";

function choose(older: OlderFolder[], path: string): { path: string; digest: string } {
  const [digest, other] = new Set(older.flatMap((folder) => (folder.path === path ? folder.digest : [])));
  if (!digest) throw new Refusal(409, "folder.no_older_files", { path });
  if (other) throw new Refusal(409, "folder.replicas_differ", { path });
  return { path, digest };
}

/** Says that older files were put back on purpose. Whichever replica has them then loads them, as any change. */
export const revertFolders = verb({
  access: "skills:publish",
  scope: { folder: "paths" },
  input: z.strictObject({
    paths: z.array(plainText(2_000)).min(1).max(10_000).describe("Folders whose outcome is `older`."),
  }),
  run: async (services: RuntimeServices, actor, { paths }): Promise<FolderList> => {
    const { older } = await readHoldings(services);
    const chosen = [...new Set(paths)].map((path) => choose(older, path));
    await commitChange(services, actor, "skills", async ({ tx, audit }) => {
      const sightings = await tx.folderSighting.findMany({ where: { OR: chosen } });
      await writeSightings(
        tx,
        sightings.map((sighting) => ({ ...sighting, isNewest: true })),
      );
      for (const { path } of chosen) audit({ action: "folder.reverted", subject: path });
    });
    if (await hasChosenFiles(services)) await inTurn(() => loadDirectory(services));
    return listFolders(services, actor, {});
  },
});
