import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { root } from "./locations";

const NOT_BUILT = /\.test\.tsx?$/;

type Build = { sources: string[]; stamp: string; output: string };

/** Runs `make` unless `stamp` shows that it already succeeded on these very files and folders, and `output` is there. */
export async function whenChanged(
  { sources, stamp, output }: Build,
  make: () => Promise<void>,
): Promise<void> {
  const stampFile = resolve(root, stamp);
  const digest = await digestOf(sources);
  const isBuilt = existsSync(stampFile) && existsSync(resolve(root, output));
  if (isBuilt && (await readFile(stampFile, "utf8")) === digest) return;
  await rm(stampFile, { force: true });
  await make();
  await writeFile(stampFile, digest);
}

async function digestOf(sources: string[]): Promise<string> {
  const files = (await Promise.all(sources.map((source) => filesIn(resolve(root, source))))).flat();
  const hash = createHash("sha256");
  for (const file of files.filter((path) => !NOT_BUILT.test(path)).sort()) {
    hash.update(`\0${relative(root, file)}\0`).update(await readFile(file));
  }
  return hash.digest("hex");
}

async function filesIn(path: string): Promise<string[]> {
  if (!existsSync(path)) return [];
  if ((await stat(path)).isFile()) return [path];
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}
