import { posix } from "node:path";
import { type FileEntry, Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { isManifest } from "@/lib/formats/folder/file-names";
import { MAX_SKILL_MD_LENGTH } from "@/lib/formats/folder/limits";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { decodeText } from "@/lib/formats/text/decode-text";
import { messageOf } from "@/lib/platform/failure";
import { type Message, say } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { MAX_IMPORT_FILES, type Rejection } from "./entry";
import { MAX_UNPACKED_BYTES } from "./limits";
import { cleanPath, isJunk, type TreeFile, whyBadPath } from "./tree";
import { undeclaredNames } from "./zip-names";

/** What the zips of one import have used of the limits that they share. */
export type Unpacked = { files: number; bytes: number };

export type OpenedZip = { files: TreeFile[]; leftOut: Rejection[] };

function whyLeftOut(entry: FileEntry, path: string): Message | undefined {
  if (/^(\/|[a-z]:)|(^|\/)\.\.(\/|$)/i.test(path)) return say("zip.path_outside");
  if (entry.symlink) return say("zip.link");
  return whyBadPath(path);
}

/** The library stops an entry that turns out larger than it claims to be. */
async function unpack(entry: FileEntry, path: string): Promise<Uint8Array> {
  if (entry.encrypted) throw new Unreadable("zip.password", { path });
  return entry.getData(new Uint8ArrayWriter()).catch((error: unknown) => {
    throw new Unreadable("zip.bad_entry", { path, reason: messageOf(error) });
  });
}

function whyTooLarge({ files, bytes }: Unpacked): Message | undefined {
  if (files > MAX_IMPORT_FILES) return say("zip.too_many_files", { max: MAX_IMPORT_FILES });
  if (bytes > MAX_UNPACKED_BYTES) return say("zip.too_large", { max: MAX_UNPACKED_BYTES / 1e6 });
  return undefined;
}

/** The start of the skills' manifests, where a file is mentioned by its real name. */
async function manifestText(entries: FileEntry[]): Promise<string> {
  let text = "";
  for (const entry of entries) {
    const isRead =
      isManifest(posix.basename(cleanPath(entry.filename))) && entry.uncompressedSize <= MAX_SKILL_MD_LENGTH;
    if (isRead && text.length < MAX_SKILL_MD_LENGTH)
      text += (await unpack(entry, entry.filename).then(decodeText, () => undefined)) ?? "";
  }
  return text;
}

/** Adds each entry to `total`, and stops at the first that passes a limit. */
async function listFiles(bytes: Uint8Array, total: Unpacked): Promise<FileEntry[]> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    useWebWorkers: false,
    checkCrc32: true,
    // Left out, any name that could be UTF-8 would be taken for it.
    filenameEncoding: "cp437",
    // One bad name must not stop the other files.
    filenameValidation: "tolerant",
  });
  const files: FileEntry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      const isWanted = !entry.directory && !isJunk(cleanPath(entry.filename));
      total.files += 1;
      if (isWanted) total.bytes += entry.uncompressedSize;
      const excess = whyTooLarge(total);
      if (excess) throw new Unreadable(excess);
      if (isWanted) files.push(entry);
    }
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable("zip.broken", { reason: messageOf(error) });
  }
  return files;
}

/** Lists a zip's files, and adds them to `used`. It writes nothing to disk. */
export async function openZip(bytes: Uint8Array, used: Unpacked): Promise<OpenedZip> {
  const total = { ...used };
  const entries = await listFiles(bytes, total);
  const names = await undeclaredNames(entries, () => manifestText(entries));
  const opened: OpenedZip = { files: [], leftOut: [] };
  for (const entry of entries) {
    const name = names.get(entry) ?? entry.filename;
    if (name.endsWith("\\")) continue;
    const path = cleanPath(name);
    const message = whyLeftOut(entry, path);
    if (message) opened.leftOut.push({ source: shorten(path, 200), ...message });
    else opened.files.push({ path, size: entry.uncompressedSize, read: () => unpack(entry, path) });
  }
  Object.assign(used, total);
  return opened;
}
