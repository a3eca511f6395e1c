import { readdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { isClutterAmongSkills, isManifest, VENV_FILE } from "@/lib/formats/folder/file-names";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { inWords } from "@/lib/platform/message";
import { collectFiles, realPathInside, type Scanned } from "./collect-files";
import { scanFunctions } from "./scan-functions";

export const SHARED_PATH = "_shared";
/** How far below the skills directory a skill's folder may be. */
export const MAX_GROUP_DEPTH = 4;

const NO_MANIFEST = inWords("folder.no_manifest");
const LEADS_OUTSIDE = inWords("folder.link_outside");

export type { Scanned };

const faulty = (path: string, fault: string): Scanned => ({ path, fault, digest: fault });

function explain(error: unknown): string {
  if (error instanceof Unreadable) return error.message;
  return inWords("folder.unreadable", { reason: (error as Error).message });
}

/** A folder with no SKILL.md or skill.json is a group of skills, whose own files are added to `loose`. */
async function scanFolder(root: string, parts: string[], loose: string[]): Promise<Scanned[]> {
  const path = parts.join("/");
  try {
    const real = parts.length === 0 ? root : await realPathInside(root, join(root, path));
    if (!real) return [faulty(path, LEADS_OUTSIDE)];
    const entries = (await readdir(real, { withFileTypes: true })).filter(
      ({ name }) => !isClutterAmongSkills(name),
    );
    if (path === SHARED_PATH || (path && entries.some(({ name }) => isManifest(name))))
      return [{ path, ...(await collectFiles(real)) }];

    if (path && entries.some(({ name }) => name === VENV_FILE)) return [];
    for (const entry of entries) if (!entry.isDirectory()) loose.push([...parts, entry.name].join("/"));
    const inside = entries
      .filter((entry) => entry.isDirectory() || entry.isSymbolicLink())
      .map(({ name }) => name)
      .filter((name) => !name.startsWith("_") || (!path && name === SHARED_PATH));
    const found: Scanned[] = [];
    for (const name of parts.length < MAX_GROUP_DEPTH ? inside.sort() : [])
      found.push(...(await scanFolder(root, [...parts, name], loose)));
    const holdsNoSkill = found.every((each) => each.digest === NO_MANIFEST);
    return path && entries.length > 0 && holdsNoSkill ? [faulty(path, NO_MANIFEST)] : found;
  } catch (error) {
    const isLinkToFile = path && (error as NodeJS.ErrnoException).code === "ENOTDIR";
    return isLinkToFile ? [] : [faulty(path || ".", explain(error))];
  }
}

async function scanRoot(root: string): Promise<Scanned[]> {
  const loose: string[] = [];
  const folders = await scanFolder(root, [], loose);
  const functions = await scanFunctions(root, loose.sort());
  const used = [...new Set(functions.flatMap(({ sources = [] }) => sources))];
  const isUsed = ({ path, digest }: Scanned): boolean =>
    digest === NO_MANIFEST && used.some((each) => each.startsWith(`${path}/`));
  return [...folders.filter((folder) => !isUsed(folder)), ...functions];
}

/** Every skill's folder under a directory, and `_shared`, in order of path. Then the functions of its Python files. */
export function scanDirectory(directory: string): Promise<Scanned[]> {
  return realpath(directory).then(scanRoot, (error: unknown) => [faulty(".", explain(error))]);
}
