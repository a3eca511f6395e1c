import { open } from "node:fs/promises";
import { dirname } from "node:path";

/** Puts a changed name on the disk, with the folders made on the way to it. Not every system can sync a folder. */
export async function syncFolders(root: string, place: string): Promise<void> {
  const folder = dirname(place);
  const handle = await open(folder, "r").catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
  if (folder.length > root.length) await syncFolders(root, folder);
}
