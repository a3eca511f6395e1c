import { constants, lstat, open, readdir, readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { StartupError } from "@/lib/platform/startup-error";
import type { FileEntry } from "./file-entry";
import { type Place, unlessGone } from "./find-places";

const CHUNK_BYTES = 2 ** 20;
const TRIES = 5;
const LOG_FOLDER = "pg_wal";

/** One that is written to meanwhile is read again. One that always is, such as a log, is kept as last read. */
async function* readOneFile(root: string, path: string): AsyncGenerator<FileEntry> {
  const file = await open(join(root, path), constants.O_RDONLY | constants.O_NOFOLLOW).catch(unlessGone);
  if (!file) return;
  try {
    for (let tried = 0; tried < TRIES; tried++) {
      const { mode, mtimeMs, size } = await file.stat();
      yield { kind: "file", path, mode, modified: mtimeMs };
      for (let at = 0; at < size; at += CHUNK_BYTES) {
        const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - at));
        const { bytesRead } = await file.read({ buffer, position: at });
        yield { kind: "bytes", bytes: buffer.subarray(0, bytesRead) };
      }
      const after = await file.stat();
      if (after.mtimeMs === mtimeMs && after.size === size) return;
    }
  } finally {
    await file.close();
  }
}

/** Links are kept as links, and never followed. */
async function* readTree(root: string, path: string): AsyncGenerator<FileEntry> {
  const found = await lstat(join(root, path)).catch(unlessGone);
  if (found?.isFile()) yield* readOneFile(root, path);
  if (found?.isSymbolicLink()) yield { kind: "link", path, target: await readlink(join(root, path)) };
  if (!found?.isDirectory()) return;
  yield { kind: "folder", path, mode: found.mode };
  const names = (await readdir(join(root, path)).catch(unlessGone)) ?? [];
  const logLast = names.toSorted((a, b) => Number(a === LOG_FOLDER) - Number(b === LOG_FOLDER));
  for (const name of logLast) yield* readTree(root, join(path, name));
}

/**
 * Copies a database that may be in use, in any process, as Postgres's base backup does. The log is read last, and
 * replaying it from the last checkpoint mends whatever changed meanwhile. That fails only if there was another
 * checkpoint, which the control file shows.
 */
async function* readDatabase(root: string, path: string): AsyncGenerator<FileEntry> {
  const control = (): Promise<Buffer | undefined> =>
    readFile(join(root, "pgdata", "global", "pg_control")).catch(unlessGone);
  for (let tried = 0; tried < TRIES; tried++) {
    const before = await control();
    yield { kind: "place", path };
    if (before) yield* readTree(root, "pgdata");
    if (isDeepStrictEqual(before, await control())) return;
  }
  throw new StartupError(`The database in ${root} changes faster than it can be copied. Try again later.`);
}

export async function* readPlace(dataDir: string, { path, isDatabase }: Place): AsyncGenerator<FileEntry> {
  if (isDatabase) return yield* readDatabase(join(dataDir, path), path);
  yield { kind: "place", path };
  yield* readTree(join(dataDir, path), ".");
}
