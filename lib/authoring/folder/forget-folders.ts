import { commitChange } from "@/lib/access/commit-change";
import type { Platform } from "@/lib/platform/platform";
import { FOLDER_ACTOR } from "./folder-record";
import { readHoldings } from "./replicas";

/**
 * Forgets the folders that no running replica has, and those that this one saw `removed`.
 * Only the record of a folder goes. Its skill stays.
 */
export async function forgetFolders(platform: Platform, removed: string[] = []): Promise<void> {
  // In this order, since a replica announces a folder before it records it.
  const rows = await platform.db.skillFolder.findMany({ select: { path: true } });
  const held = new Set((await readHoldings(platform)).paths);
  const gone = rows.filter(({ path }) => !held.has(path) || removed.includes(path));
  if (gone.length === 0) return;
  await commitChange(platform, FOLDER_ACTOR, "skills", async ({ tx, audit }) => {
    for (const { path } of gone) {
      const { count } = await tx.skillFolder.deleteMany({ where: { path } });
      if (count > 0) audit({ action: "folder.removed", subject: path });
    }
  });
}
