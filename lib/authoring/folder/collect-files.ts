import { createHash } from "node:crypto";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { isClutter } from "@/lib/formats/folder/file-names";
import { MAX_FILES, whyTooLarge } from "@/lib/formats/folder/limits";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { inWords } from "@/lib/platform/message";

export type Collected = { files: FolderFiles; warnings: string[]; digest: string };

/** A function's skill has `sources`: the paths of its files, from the directory that was scanned. */
export type Scanned = { path: string; sources?: string[] } & (Collected | { digest: string; fault: string });

const MAX_ENTRIES = 4 * MAX_FILES;

/** Where a path really leads. Undefined when that is nowhere, or outside `root`, which is a real path. */
export async function realPathInside(root: string, path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  return real?.startsWith(join(root, sep)) ? real : undefined;
}

/** Reads the files under a real path. It stops at the first limit, before reading what is past it. */
export async function collectFiles(root: string): Promise<Collected> {
  const files = new Map<string, Uint8Array>();
  const warnings: string[] = [];
  const hash = createHash("sha256");
  let bytes = 0;
  let entries = 0;

  async function walk(folder: string, parts: string[], above: string[]): Promise<void> {
    for (const name of (await readdir(folder)).filter((each) => !isClutter(each)).sort()) {
      const path = [...parts, name].join("/");
      if (++entries > MAX_ENTRIES) throw new Unreadable("folder.too_many_entries", { max: MAX_ENTRIES });
      const real = await realPathInside(root, join(folder, name));
      if (!real || above.includes(real)) {
        warnings.push(inWords("folder.link_left_out", { path }));
        continue;
      }
      const found = await stat(real);
      if (found.isFile()) bytes += found.size;
      const excess = whyTooLarge({
        files: files.size + Number(found.isFile()),
        bytes,
        depth: parts.length + 1,
      });
      if (excess) throw new Unreadable(excess);
      if (found.isDirectory()) await walk(real, [...parts, name], [...above, real]);
      if (!found.isFile()) continue;
      const content = await readFile(real);
      files.set(path, content);
      hash.update(`${path}\0${content.length}\0`).update(content);
    }
  }

  await walk(root, [], []);
  return { files, warnings, digest: hash.update(warnings.join()).digest("base64url") };
}
