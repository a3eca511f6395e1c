import { mkdir, open, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { locate } from "./locate";
import { MAX_FILE_BYTES, notAFile, tooLarge } from "./read-file";
import { syncFolders } from "./sync-folders";

/** One write at the file's end, so that those of other calls and replicas are never cut in two or lost. */
export async function appendToFile(
  root: string,
  { path, content }: { path: string; content: Buffer },
  signal: AbortSignal,
): Promise<{ path: string; size: number; replaced: boolean }> {
  const place = await locate(root, path);
  const existing = await stat(place).catch(() => undefined);
  if (existing && !existing.isFile()) throw notAFile(path);
  const size = (existing?.size ?? 0) + content.length;
  if (size > MAX_FILE_BYTES) throw tooLarge(path);
  await mkdir(dirname(place), { recursive: true });
  signal.throwIfAborted();
  const file = await open(place, "a");
  try {
    await file.writev([content]);
    await file.sync();
  } finally {
    await file.close();
  }
  await syncFolders(root, place);
  return { path, size, replaced: false };
}
