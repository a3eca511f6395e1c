import { lstat, readdir, readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import mime from "mime";
import { MAX_ARTIFACT_BYTES } from "@/lib/calls/artifacts/artifacts";
import { writeZip } from "@/lib/formats/export/write-zip";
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

/** All that the folder holds. Every process of the script must have ended. */
export async function readFolder(root: string): Promise<Folder> {
  const folder: Folder = new Map();
  const budget = { carried: 0 };
  try {
    if ((await realpath(root).catch(() => undefined)) !== root) return folder;
    for await (const path of walk(root)) {
      const { size } = await lstat(join(root, path));
      if (size > MAX_ARTIFACT_BYTES)
        throw new Failure("limit", "script.file_too_large", { path, max: MAX_ARTIFACT_BYTES / 1e6 });
      carry(budget, size);
      folder.set(path, await readFile(join(root, path)));
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure("business", "script.files_unreadable", { detail: messageOf(error) });
  }
  return folder;
}

async function keep(frame: Frame, name: string, bytes: Buffer): Promise<string> {
  const mediaType = mime.getType(name) ?? "application/octet-stream";
  return (await receiveFile(frame, { name, mediaType, bytes })).id;
}

/**
 * `files` are those that are new or changed. Where a run made several, or went on from an earlier one, `folder` is a
 * zip of all but the skill's own, so that the next run can go on from it.
 */
export async function keepMadeFiles(
  frame: Frame,
  { before, after, own, goesOn }: { before: Folder; after: Folder; own: object; goesOn: boolean },
): Promise<JsonObject> {
  const made = [...after].filter(([path, bytes]) => !before.get(path)?.equals(bytes));
  const files: JsonObject[] = [];
  for (const [path, bytes] of made.slice(0, MAX_RESULT_FILES - 1))
    files.push({ path, artifact: await keep(frame, path, bytes), size: bytes.length });
  if (made.length < 2 && !goesOn) return { files };
  const packed = [...after].flatMap(([path, bytes]) => (Object.hasOwn(own, path) ? [] : { path, bytes }));
  const zip = await buffer(writeZip(Readable.from(packed)));
  const unlisted = made.length - files.length;
  // Files that are each kept are not lost for want of their zip.
  if (zip.length > MAX_ARTIFACT_BYTES && unlisted === 0) return { files };
  return { files, folder: await keep(frame, "folder.zip", zip), ...(unlisted > 0 && { unlisted }) };
}
