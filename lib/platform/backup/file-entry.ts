import { promisify } from "node:util";
import { constants, deflateRaw, inflateRaw } from "node:zlib";
import type { Vault } from "@/lib/platform/vault";

/** A place, or a file, that comes a second time starts again. Other paths are from the last place. */
export type FileEntry =
  | { kind: "place"; path: string }
  | { kind: "folder"; path: string; mode: number }
  | { kind: "link"; path: string; target: string }
  | { kind: "file"; path: string; mode: number; modified: number }
  | { kind: "bytes"; bytes: Buffer };

/** Names are encrypted too. Bytes are compressed first, since they cannot be afterwards. */
export async function sealEntry(vault: Vault, entry: FileEntry): Promise<[string, string]> {
  if (entry.kind !== "bytes") return ["entry", vault.seal(entry)];
  const packed = await promisify(deflateRaw)(entry.bytes, { level: constants.Z_BEST_SPEED });
  return ["bytes", vault.sealBytes(packed).toString("base64url")];
}

/** Undefined if it was damaged. */
export async function openEntry(vault: Vault, mark: string, sealed: string): Promise<FileEntry | undefined> {
  if (mark === "entry") return vault.open<FileEntry>(sealed);
  const packed = vault.openBytes(Buffer.from(sealed, "base64url"));
  return packed && { kind: "bytes", bytes: await promisify(inflateRaw)(packed) };
}
