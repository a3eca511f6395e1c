import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { Folders } from "./find-namesakes";
import { isPlainPath } from "./pull-record";

/** The folders in a server's export. A path that could lead elsewhere stops the whole pull. */
export async function readExport(bytes: Uint8Array): Promise<Folders> {
  const folders: Folders = new Map();
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkCrc32: true });
  for await (const entry of reader.getEntriesGenerator()) {
    if (entry.directory) continue;
    const [folder = "", ...inside] = entry.filename.split("/");
    if (!isPlainPath(entry.filename) || inside.length === 0)
      throw new CommandError(
        EXIT.server,
        `The export names the path "${entry.filename}". Nothing was written.`,
      );
    const files = folders.get(folder) ?? new Map();
    folders.set(folder, files.set(inside.join("/"), await entry.getData(new Uint8ArrayWriter())));
  }
  return folders;
}
