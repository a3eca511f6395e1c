import { Failure } from "@/lib/platform/failure";
import type { Scrub } from "@/lib/platform/scrub";
import type { StoredFile } from "./connector";

/** Shorter runs turn up in any compressed file by chance. */
const LEGIBLE = /[ -~]{8,}/g;

/** A secret cannot be taken out of a file's bytes without damaging them, so such a file is refused. */
export function scrubFile({ name, mediaType, bytes }: StoredFile, scrub: Scrub): StoredFile {
  const legible = bytes.toString("latin1").match(LEGIBLE)?.join("\n") ?? "";
  if (scrub(legible) !== legible) throw new Failure("upstream", "connection.secret_in_file");
  return { name: scrub(name), mediaType: scrub(mediaType), bytes };
}
