import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { SettingsExport } from "@/lib/repository/export-settings";
import type { Folders } from "./find-namesakes";
import { isPlainPath } from "./pull-record";

/** The folders in a server's export. A path that could lead elsewhere stops the whole pull. */
export async function readExport(zip: Uint8Array, settings: SettingsExport["files"] = []): Promise<Folders> {
  const folders: Folders = new Map();
  function add(path: string, bytes: Uint8Array): void {
    const [folder = "", ...inside] = path.split("/");
    if (!isPlainPath(path) || inside.length === 0)
      throw new CommandError(EXIT.server, `The export names the path "${path}". Nothing was written.`);
    folders.set(folder, (folders.get(folder) ?? new Map()).set(inside.join("/"), bytes));
  }
  const reader = new ZipReader(new Uint8ArrayReader(zip), { useWebWorkers: false, checkCrc32: true });
  for await (const entry of reader.getEntriesGenerator())
    if (!entry.directory) add(entry.filename, await entry.getData(new Uint8ArrayWriter()));
  for (const { path, base64 } of settings) add(path, Buffer.from(base64, "base64"));
  return folders;
}
