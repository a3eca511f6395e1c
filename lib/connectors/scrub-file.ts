import { Failure } from "@/lib/platform/failure";
import type { Scrub } from "@/lib/platform/scrub";
import type { StoredFile } from "./connector";

/** Shorter runs turn up in any compressed file by chance. */
const LEGIBLE = /[ -~]{8,}/g;

/** A secret cannot be taken out of a file's bytes without damaging them, so such a file is refused. */
export function scrubFile({ name, mediaType, bytes }: StoredFile, scrub: Scrub): StoredFile {
  const legible = bytes.toString("latin1").match(LEGIBLE)?.join("\n") ?? "";
  if (scrub(legible) !== legible)
    throw new Failure(
      "upstream",
      "The file that came back holds a secret of its connection, so it was not kept.",
    );
  return { name: scrub(name), mediaType: scrub(mediaType), bytes };
}
