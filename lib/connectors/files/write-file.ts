import { randomUUID } from "node:crypto";
import { link, mkdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { locate } from "./locate";
import { renameToFreeName } from "./move-file";
import { notAFile } from "./read-file";
import { syncFolders } from "./sync-folders";

/** A link takes a free name and fills it in one move. Where a disk has none, the name is claimed first. */
function placeAnew(draft: string, place: string, shownAs: string): Promise<void> {
  return link(draft, place).catch(() => renameToFreeName(draft, place, shownAs));
}

/** The file appears whole, so a write that fails leaves the old one as it was. */
export async function writeWholeFile(
  root: string,
  { path, content, overwrite }: { path: string; content: Buffer; overwrite?: boolean | null },
  signal: AbortSignal,
): Promise<{ path: string; size: number; replaced: boolean }> {
  const place = await locate(root, path);
  const existing = await stat(place).catch(() => undefined);
  if (existing && !existing.isFile()) throw notAFile(path);
  await mkdir(dirname(place), { recursive: true });
  const draft = join(dirname(place), `.${randomUUID()}.draft`);
  try {
    await writeFile(draft, content, { flag: "wx", mode: existing?.mode, signal, flush: true });
    await (overwrite ? rename(draft, place) : placeAnew(draft, place, path));
  } finally {
    await rm(draft, { force: true });
  }
  await syncFolders(root, place);
  return { path, size: content.length, replaced: existing !== undefined };
}
