import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { encodeText } from "@/lib/formats/text/encode-document";

export async function zipOf(files, options = {}) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, content] of Object.entries(files))
    await zip.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))), options);
  return zip.close();
}

/** Each file's text, by path. */
export async function unzip(bytes) {
  const files = {};
  for (const entry of await new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false }).getEntries())
    files[entry.filename] = Buffer.from(await entry.getData(new Uint8ArrayWriter())).toString();
  return files;
}

/** A zip as a system with this code page writes it: nothing in it says how its names are encoded. */
export const legacyZipOf = (files, charset, options = {}) =>
  zipOf(files, {
    useUnicodeFileNames: false,
    msDosCompatible: true,
    versionMadeBy: 20,
    encodeText: (name) => encodeText(name, charset),
    ...options,
  });
