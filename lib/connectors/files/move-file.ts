import { lstat, mkdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { Failure } from "@/lib/platform/failure";
import { codeOf } from "@/lib/platform/startup-error";
import { locate } from "./locate";
import { syncFolders } from "./sync-folders";

/** Renames, unless `target` exists. The name is claimed first, so two moves cannot both find it free. */
export async function renameToFreeName(source: string, target: string, shownAs: string): Promise<void> {
  const isFolder = (await lstat(source)).isDirectory();
  await (isFolder ? mkdir(target) : writeFile(target, "", { flag: "wx" })).catch((error: unknown) => {
    if (codeOf(error) !== "EEXIST") throw error;
    throw new Failure("business", "files.exists", { path: shownAs });
  });
  await rename(source, target).catch(async (error: unknown) => {
    await (isFolder ? rmdir(target) : rm(target));
    throw error;
  });
}

/** A link is moved or replaced itself, and its target left alone. */
async function entryAt(root: string, path: string): Promise<string> {
  await locate(root, path);
  return join(await locate(root, posix.dirname(path)), posix.basename(path));
}

export async function moveFile(
  root: string,
  { path, to, overwrite }: { path: string; to: string; overwrite?: boolean | null },
): Promise<{ path: string; to: string }> {
  const source = await entryAt(root, path);
  const target = await entryAt(root, to);
  // A missing source must fail before any folder is made for it.
  await lstat(source);
  if (target.startsWith(join(source, "/"))) {
    throw new Failure("business", "files.into_itself", { path });
  }
  await mkdir(dirname(target), { recursive: true });
  if (overwrite) await rename(source, target);
  else if (source !== target) await renameToFreeName(source, target, to);
  await syncFolders(root, target);
  return { path, to };
}
