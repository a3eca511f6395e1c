import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Caller, ownerKey } from "@/lib/access/caller";
import type { StoredFile } from "@/lib/connectors/connector";
import { Failure } from "@/lib/platform/failure";
import type { Platform } from "@/lib/platform/platform";
import { shorten, storable } from "@/lib/platform/text";
import { DAY_MS } from "@/lib/platform/time-range";

export const MAX_ARTIFACT_BYTES = 25_000_000;
export const ARTIFACT_DAYS = 7;

export const artifactSchema = z.object({ id: z.string(), name: z.string(), size: z.int() });

export type ArtifactSummary = z.output<typeof artifactSchema>;

export async function storeArtifact(
  { db, vault, now }: Platform,
  caller: Caller,
  { name, mediaType, bytes, sensitive }: StoredFile & { sensitive?: boolean },
): Promise<ArtifactSummary> {
  if (bytes.length > MAX_ARTIFACT_BYTES) {
    throw new Failure("limit", `An artifact holds at most ${MAX_ARTIFACT_BYTES / 1e6} MB.`);
  }
  return db.artifact.create({
    select: { id: true, name: true, size: true },
    data: {
      id: randomUUID(),
      owner: ownerKey(caller),
      name: storable(shorten(name, 255)),
      mediaType: storable(shorten(mediaType, 255)),
      size: bytes.length,
      sensitive,
      sealed: vault.sealBytes(bytes),
      expiresAt: new Date(now().getTime() + ARTIFACT_DAYS * DAY_MS),
    },
  });
}

/** Someone else's artifact gets the same answer as one that does not exist. */
export async function readArtifact(
  { db, vault, now }: Platform,
  caller: Caller,
  id: string,
): Promise<StoredFile & { sensitive: boolean }> {
  const where = { id, owner: ownerKey(caller), expiresAt: { gt: now() } };
  const row = z.guid().safeParse(id).success ? await db.artifact.findFirst({ where }) : null;
  const bytes = row && vault.openBytes(row.sealed);
  if (!row || !bytes)
    throw new Failure("not_found", `No artifact has this id. They are kept for up to ${ARTIFACT_DAYS} days.`);
  return { name: row.name, mediaType: row.mediaType, bytes, sensitive: row.sensitive };
}
