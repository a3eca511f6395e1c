import { type FileEntry, Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { messageOf } from "@/lib/platform/failure";
import { shorten } from "@/lib/platform/text";
import { MAX_IMPORT_FILES, type Rejection } from "./entry";
import { MAX_UNPACKED_BYTES } from "./limits";
import { cleanPath, isJunk, type TreeFile, whyBadPath } from "./tree";

/** What the zips of one import have used of the limits that they share. */
export type Unpacked = { files: number; bytes: number };

export type OpenedZip = { files: TreeFile[]; leftOut: Rejection[] };

function whyLeftOut(entry: FileEntry, path: string): string | undefined {
  if (/^(\/|[a-z]:)|(^|\/)\.\.(\/|$)/i.test(path))
    return "Its path leads outside the zip, so it is left out.";
  if (entry.symlink) return "It is a link, so it is left out. Put the file itself in the zip.";
  return whyBadPath(path);
}

/** A zip does not say which code page its names are in, and a wrong guess would break the references to a file. */
function checkEncoding({ filename, filenameUTF8 }: FileEntry): void {
  if (filenameUTF8 ? !filename.includes("\uFFFD") : !/[\u0080-\uffff]/.test(filename)) return;
  const legible = shorten(filename.replace(/[^ -~]/g, "?"), 200);
  throw new Unreadable(
    `The name "${legible}" is in an encoding other than UTF-8. Make the zip again with UTF-8 names (in 7-Zip, the parameter cu=on), or import the folder itself.`,
  );
}

/** The library stops an entry that turns out larger than it claims to be. */
async function unpack(entry: FileEntry, path: string): Promise<Uint8Array> {
  if (entry.encrypted) throw new Unreadable(`${path} has a password. Make the zip without one.`);
  return entry.getData(new Uint8ArrayWriter()).catch((error: unknown) => {
    throw new Unreadable(`${path} cannot be unpacked: ${messageOf(error)}. Make the zip again.`);
  });
}

function whyTooLarge({ files, bytes }: Unpacked): string | undefined {
  if (files > MAX_IMPORT_FILES)
    return `One import takes at most ${MAX_IMPORT_FILES.toLocaleString("en")} files and folders. Split the zip.`;
  if (bytes > MAX_UNPACKED_BYTES)
    return `One import unpacks at most ${MAX_UNPACKED_BYTES / 1e6} MB. Split the zip.`;
  return undefined;
}

/** Lists a zip's files, and adds them to `used`. It unpacks none, and writes nothing to disk. */
export async function openZip(bytes: Uint8Array, used: Unpacked): Promise<OpenedZip> {
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    useWebWorkers: false,
    checkCrc32: true,
    // One bad name must not stop the other files.
    filenameValidation: "tolerant",
  });
  const opened: OpenedZip = { files: [], leftOut: [] };
  const total = { ...used };
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      const path = cleanPath(entry.filename);
      const isWanted = !entry.directory && !entry.filename.endsWith("\\") && !isJunk(path);
      total.files += 1;
      if (isWanted) total.bytes += entry.uncompressedSize;
      const excess = whyTooLarge(total);
      if (excess) throw new Unreadable(excess);
      if (!isWanted) continue;
      checkEncoding(entry);
      const message = whyLeftOut(entry, path);
      if (message) opened.leftOut.push({ source: shorten(path, 200), message });
      else opened.files.push({ path, size: entry.uncompressedSize, read: () => unpack(entry, path) });
    }
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable(`It is not a whole zip file: ${messageOf(error)}. Make the zip again.`);
  }
  Object.assign(used, total);
  return opened;
}
