import { Failure } from "@/lib/platform/failure";
import { isJsonContainer, type Json } from "@/lib/platform/json";
import type { Scrub } from "@/lib/platform/scrub";
import type { StoredFile } from "./connector";

/** Shorter runs turn up in any compressed file by chance. */
const LEGIBLE = /[ -~]{8,}/g;

function legibleIn(bytes: Buffer): string {
  return bytes.toString("latin1").match(LEGIBLE)?.join("\n") ?? "";
}

function refuseSecretsIn(text: string, scrub: Scrub): void {
  if (scrub(text) !== text) throw new Failure("upstream", "connection.secret_in_file");
}

/** A secret cannot be taken out of a file's bytes without damaging them, so such a file is refused. */
export function scrubFile({ name, mediaType, bytes }: StoredFile, scrub: Scrub): StoredFile {
  refuseSecretsIn(legibleIn(bytes), scrub);
  return { name: scrub(name), mediaType: scrub(mediaType), bytes };
}

/** For MCP's blocks and contents. Scrubbing text does not reach into base64, and damages it where it seems to. */
export function refuseSecretsInFiles(value: Json, scrub: Scrub): void {
  if (!isJsonContainer(value)) return;
  for (const [key, part] of Object.entries(value)) {
    if (typeof part === "string" && (key === "blob" || key === "data"))
      refuseSecretsIn(`${part}\n${legibleIn(Buffer.from(part, "base64"))}`, scrub);
    else if (key !== "_meta") refuseSecretsInFiles(part, scrub);
  }
}
