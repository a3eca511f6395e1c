import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { chunk } from "es-toolkit";

export const DRAFT_ENDING = ".partial";

/** Syncs that wait together share a commit of the file system's journal. */
const SYNCS_AT_ONCE = 32;

/** Puts a file's content on the disk, or the names in a folder. */
export async function syncToDisk(path: string): Promise<void> {
  const entry = await open(path);
  await entry.sync().finally(() => entry.close());
}

export async function syncTree(folder: string): Promise<void> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile() || entry.isDirectory())
    .map(({ parentPath, name }) => join(parentPath, name));
  for (const some of chunk([...paths, folder], SYNCS_AT_ONCE)) await Promise.all(some.map(syncToDisk));
}

/** Makes a private folder, and any missing above it, so that a power cut cannot take their names. */
export async function makeFolderDurably(folder: string): Promise<void> {
  const first = await mkdir(folder, { recursive: true, mode: 0o700 });
  if (!first) return;
  for (let made = folder; made.length >= first.length; made = dirname(made)) await syncToDisk(dirname(made));
}

/** After a power cut, `path` has its old content or all of the new. Only its owner can read it. */
export async function writeDurably(path: string, write: (file: Writable) => Promise<void>): Promise<void> {
  const draft = `${path}.${randomUUID()}${DRAFT_ENDING}`;
  try {
    const file = createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true });
    await once(file, "ready");
    await write(file);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  await syncToDisk(dirname(path));
}
