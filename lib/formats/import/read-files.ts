import { setImmediate as nextTurn } from "node:timers/promises";
import type { KindOfName } from "@/lib/formats/folder/read-capabilities";
import { decodeText } from "@/lib/formats/text/decode-text";
import type { ImportFile, ImportReading } from "./entry";
import { readJsonLines } from "./read-json-lines";

export type ReadFilesOptions = {
  /** The connection that an OpenAPI document's operations use. */
  connection?: string;
  kindOf?: KindOfName;
};

/** The skills in some files. It needs no database. */
export async function readFiles(
  files: ImportFile[],
  _options: ReadFilesOptions = {},
): Promise<ImportReading> {
  const reading: ImportReading = { entries: [], rejected: [], warnings: [], connections: [] };
  for (const { path, bytes } of files) {
    const text = decodeText(bytes);
    if (text === undefined) reading.rejected.push({ source: path, message: "Save it as UTF-8." });
    for (const read of readJsonLines(text ?? "", path)) {
      if (!("document" in read)) reading.rejected.push(read);
      else if (reading.entries.push({ ...read, origin: path }) % 50 === 0) await nextTurn();
    }
  }
  return reading;
}
