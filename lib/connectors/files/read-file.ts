import { constants, open } from "node:fs/promises";
import { basename } from "node:path";
import mime from "mime";
import type { SendContext } from "@/lib/connectors/connector";
import { decodeDocument } from "@/lib/formats/text/decode-document";
import { Failure } from "@/lib/platform/failure";
import type { FileReference } from "@/lib/skills/steps/file-reference";
import { locate } from "./locate";

export const MAX_FILE_BYTES = 5_000_000;

export function tooLarge(path: string): Failure {
  const limit = `${MAX_FILE_BYTES / 1e6} MB`;
  return new Failure("limit", "files.too_large", { path, limit });
}

export function notAFile(path: string): Failure {
  return new Failure("business", "files.not_a_file", { path });
}

/** A file that is not text becomes an artifact. */
export async function readFile(
  root: string,
  path: string,
  keepFile: SendContext["keepFile"],
  asFile = false,
): Promise<{ path: string; content: string | FileReference; size: number }> {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const file = await open(await locate(root, path), flags);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw notAFile(path);
    if (stats.size > MAX_FILE_BYTES) throw tooLarge(path);
    const bytes = await file.readFile();
    const mediaType = mime.getType(path) ?? "application/octet-stream";
    const text = asFile || mediaType === "application/pdf" ? undefined : decodeDocument(bytes, mediaType);
    const content = text ?? (await keepFile({ name: basename(path), mediaType, bytes }));
    return { path, content, size: bytes.length };
  } finally {
    await file.close();
  }
}
