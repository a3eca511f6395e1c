import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { decodeText } from "@/lib/formats/text/decode-text";
import { isJsonObject } from "@/lib/platform/json";
import { replaceFile } from "./replace-file";

const RECORD_FILE = ".skillyard-pull.json";

/** The hashes of a folder's files, by path. */
export type Hashes = Map<string, string>;

/** What earlier pulls wrote, by folder. Nothing else is a pull's to change. */
export type PullRecord = Map<string, Hashes>;

/** A relative path that stays below its folder. Hidden parts are out too, or one could be `.git/hooks`. */
export function isPlainPath(path: string): boolean {
  return path.split("/").every((part) => /^[^.\\\0][^\\\0]*$/.test(part));
}

function entriesOf(value: unknown): [string, unknown][] {
  if (!isJsonObject(value) || !Object.keys(value).every(isPlainPath)) throw new Error("Not a record.");
  return Object.entries(value);
}

export async function readRecord(target: string): Promise<PullRecord> {
  const file = join(target, RECORD_FILE);
  if (!(await lstat(file).catch(() => undefined))) return new Map();
  const bytes = await readFile(file);
  try {
    const folders = entriesOf(JSON.parse(decodeText(bytes) ?? "").folders);
    // Only a folder's own name is checked for being a link.
    if (folders.some(([folder]) => folder.includes("/"))) throw new Error("Not a record.");
    return new Map(
      folders.map(([folder, files]) => [
        folder,
        new Map(entriesOf(files).map(([path, hash]) => [path, String(hash)])),
      ]),
    );
  } catch {
    throw new CommandError(
      EXIT.failed,
      `${file} is damaged, so nothing was pulled. Restore it from Git, or delete it.`,
    );
  }
}

function sorted<Value>(map: Map<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** It holds no time and no address, so the same skills give the same bytes. */
export function writeRecord(target: string, record: PullRecord): Promise<void> {
  const folders = Object.fromEntries(
    sorted(record).map(([folder, hashes]) => [folder, Object.fromEntries(sorted(hashes))]),
  );
  return replaceFile(join(target, RECORD_FILE), Buffer.from(`${JSON.stringify({ folders }, null, 2)}\n`));
}
