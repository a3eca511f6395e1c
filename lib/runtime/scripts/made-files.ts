import { lstat, readdir, readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import mime from "mime";
import { MAX_ARTIFACT_BYTES } from "@/lib/calls/artifacts/artifacts";
import { Failure, messageOf } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import type { Frame } from "@/lib/runtime/frame";
import { receiveFile } from "@/lib/runtime/frame-artifacts";
import { MAX_RESULT_FILES } from "@/lib/runtime/output/inline-files";
import { carry } from "@/lib/runtime/value-limits";
import type { Folder } from "./input-files";

const CLUTTER = ["__pycache__", ".git"];

/** The server reads these with its own rights, so no link is followed. */
async function* walk(root: string, within = ""): AsyncGenerator<string> {
  const entries = await readdir(join(root, within), { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.isFile()) yield join(within, entry.name);
    else if (entry.isDirectory() && !CLUTTER.includes(entry.name))
      yield* walk(root, join(within, entry.name));
  }
}

/** The files that are new or changed. Every process of the script must have ended. */
export async function readMadeFiles(root: string, before: Folder): Promise<Folder> {
  const made: Folder = new Map();
  const budget = { carried: 0 };
  try {
    if ((await realpath(root).catch(() => undefined)) !== root) return made;
    for await (const path of walk(root)) {
      const { size } = await lstat(join(root, path));
      if (size > MAX_ARTIFACT_BYTES)
        throw new Failure("limit", "script.file_too_large", { path, max: MAX_ARTIFACT_BYTES / 1e6 });
      const bytes = await readFile(join(root, path));
      if (before.get(path)?.equals(bytes)) continue;
      carry(budget, size);
      made.set(path, bytes);
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure("business", "script.files_unreadable", { detail: messageOf(error) });
  }
  return made;
}

async function zipped(files: Folder): Promise<Buffer> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } = await import("@zip.js/zip.js");
  // With one date, the same files make the same artifact in a shadow run.
  const options = { lastModDate: new Date(2000, 0), extendedTimestamp: false, useWebWorkers: false };
  const writer = new ZipWriter(new Uint8ArrayWriter(), options);
  for (const [path, bytes] of files) await writer.add(path, new Uint8ArrayReader(new Uint8Array(bytes)));
  return Buffer.from(await writer.close());
}

/** More files than a result may carry become one zip. */
export async function keepMadeFiles(frame: Frame, made: Folder): Promise<JsonObject[]> {
  const files = made.size > MAX_RESULT_FILES ? new Map([["files.zip", await zipped(made)]]) : made;
  const kept: JsonObject[] = [];
  for (const [path, bytes] of files) {
    const mediaType = mime.getType(path) ?? "application/octet-stream";
    const { id, size } = await receiveFile(frame, { name: path, mediaType, bytes });
    kept.push({ path, artifact: id, size });
  }
  return kept;
}
