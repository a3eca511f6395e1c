import { readdir, realpath, stat } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import type { PoolClient } from "pg";
import { codeOf } from "@/lib/platform/startup-error";
import type { Vault } from "@/lib/platform/vault";

/** Under the data folder. Each embedded SQL connection has a folder in it. */
export const SQL_FOLDER = "connections";

/** Skillyard's own, which no backup holds and no restore replaces. */
const OWN = /^(database(\.damaged-\d+)?|backups|(replaced|restoring)-\d+|secret(\..*)?|host-socket)$/;

/** A folder that a backup holds whole, by its path from the data folder. */
export type Place = { path: string; isDatabase: boolean };

export function isBackedUp(path: string): boolean {
  const parts = path.split(sep);
  return !OWN.test(parts[0] ?? "") && parts.every((part) => !["", ".", ".."].includes(part));
}

export function unlessGone(error: unknown): undefined {
  if (codeOf(error) !== "ENOENT" && codeOf(error) !== "ENOTDIR") throw error;
  return undefined;
}

async function foldersIn(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }).catch(unlessGone)) ?? [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

async function placeOfRoot(dataDir: string, root: string): Promise<string[]> {
  const real = await realpath(resolve(dataDir, root)).catch(unlessGone);
  const home = await realpath(dataDir).catch(unlessGone);
  if (!real || !home || !(await stat(real)).isDirectory()) return [];
  return [relative(home, real)].filter(isBackedUp);
}

/**
 * The embedded SQL connections, and the folders of `files` connections that lie under the data folder.
 * Undefined if there may be some, but this is not the server's secret: nobody could open what it encrypted.
 */
export async function findPlaces(
  client: PoolClient,
  vault: Vault,
  dataDir: string,
): Promise<Place[] | undefined> {
  const { rows } = await client.query<{ type: string; sealed: string }>(
    "SELECT type, sealed FROM connections",
  );
  const opened = rows.flatMap(({ sealed }) => vault.open<{ type: string; root: string }>(sealed) ?? []);
  const databases = await foldersIn(join(dataDir, SQL_FOLDER));
  if (rows.length > 0 && opened.length === 0) {
    const mayHaveFiles =
      rows.some(({ type }) => type === "files") && (await foldersIn(dataDir)).some(isBackedUp);
    return mayHaveFiles || databases.length > 0 ? undefined : [];
  }
  const found = await Promise.all(
    opened.filter(({ type }) => type === "files").map(({ root }) => placeOfRoot(dataDir, root)),
  );
  const roots = [...new Set(found.flat())];
  const outermost = roots.filter((root) => !roots.some((other) => root.startsWith(other + sep)));
  return [
    ...outermost.map((path) => ({ path, isDatabase: false })),
    ...databases.map((name) => ({ path: join(SQL_FOLDER, name), isDatabase: true })),
  ];
}
