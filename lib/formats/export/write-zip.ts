import { Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import type { ImportFile } from "@/lib/formats/import/entry";

/** The same files give the same bytes, in any time zone and on any day. */
const OPTIONS = { useWebWorkers: false, extendedTimestamp: false, lastModDate: new Date(2000, 0, 1) };

/** Takes a file only when the one before it has been read out. */
export function writeZip(files: AsyncIterable<ImportFile>): AsyncIterable<Uint8Array> {
  let fail: (error: unknown) => void = () => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (stream) => {
      fail = (error) => stream.error(error);
    },
  });
  async function write(): Promise<void> {
    const zip = new ZipWriter(writable, OPTIONS);
    for await (const { path, bytes } of files) await zip.add(path, new Uint8ArrayReader(bytes));
    await zip.close();
  }
  write().catch(fail);
  return readable as unknown as AsyncIterable<Uint8Array>;
}
