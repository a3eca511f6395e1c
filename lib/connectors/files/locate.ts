import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import type { Config } from "@/lib/platform/config";
import { Failure } from "@/lib/platform/failure";
import { codeOf } from "@/lib/platform/startup-error";

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

function leadsOutside(path: string): Failure {
  return new Failure("denied", "files.outside", { path });
}

/** Where a path leads once links are followed, even if its end does not exist yet. Undefined through a broken link. */
async function follow(path: string): Promise<string | undefined> {
  try {
    return await realpath(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" && codeOf(error) !== "ENOTDIR") throw error;
  }
  const entry = await lstat(path).catch(() => undefined);
  if (entry?.isSymbolicLink()) return undefined;
  const parent = await follow(dirname(path));
  return parent && join(/*turbopackIgnore: true*/ parent, basename(path));
}

/** The root's real path. It is checked on each use, since a link on the way to it can change. */
export async function realRoot({ dataDir }: Config, root: string): Promise<string> {
  const real = await follow(resolve(dataDir, root));
  if (!real) throw new Failure("upstream", "files.broken_root");
  // /proc shows this process's environment, where the secret and the database's address may be.
  const guarded = [
    "/proc",
    ...["secret", "database", "connections"].map((name) => join(/*turbopackIgnore: true*/ dataDir, name)),
  ];
  for (const place of await Promise.all(guarded.map(follow))) {
    if (place && (holds(real, place) || holds(place, real))) {
      throw new Failure("denied", "files.exposes_data");
    }
  }
  return real;
}

/** A path as skills see it: from the root, with forward slashes. The root itself is ".". */
export function tidyPath(given: string): string {
  const path = posix.normalize(`./${given}`).replace(/\/$/, "");
  if (path === ".." || path.startsWith("../")) throw leadsOutside(given);
  return path;
}

/** The real place of a tidy path, which is always inside the real root. */
export async function locate(root: string, path: string): Promise<string> {
  const place = await follow(join(root, path));
  if (!place || !holds(root, place)) throw leadsOutside(path);
  return place;
}
