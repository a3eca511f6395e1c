import { createHmac, randomUUID } from "node:crypto";
import { v4 as uuidFrom } from "uuid";
import { z } from "zod";
import { type Caller, ownerKey } from "@/lib/access/caller";
import type { StoredFile } from "@/lib/connectors/connector";
import { Failure } from "@/lib/platform/failure";
import type { Platform } from "@/lib/platform/platform";
import { MASK } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import { DAY_MS } from "@/lib/platform/time-range";
import type { Vault } from "@/lib/platform/vault";

export const MAX_ARTIFACT_BYTES = 25_000_000;
export const ARTIFACT_DAYS = 7;

export const artifactSchema = z.object({ id: z.string(), name: z.string(), size: z.int() });

export type ArtifactSummary = z.output<typeof artifactSchema>;

type NewFile = StoredFile & { sensitive?: boolean };

/** The same for the same file, so that two runs' equal bytes compare equal. It is keyed, so it tells nothing of them. */
export function contentId(
  vault: Vault,
  caller: Caller,
  { name, mediaType, bytes, sensitive }: NewFile,
): string {
  const label = JSON.stringify([ownerKey(caller), name, mediaType, sensitive === true]);
  return uuidFrom({
    random: createHmac("sha256", vault.keyFor("artifact ids")).update(label).update(bytes).digest(),
  });
}

/** A file that is stored again under its `contentId` only lasts longer. */
export async function storeArtifact(
  { db, vault, now }: Platform,
  caller: Caller,
  { name, mediaType, bytes, sensitive }: NewFile,
  id: string = randomUUID(),
): Promise<ArtifactSummary> {
  if (bytes.length > MAX_ARTIFACT_BYTES) {
    throw new Failure("limit", "artifact.too_large", { max: MAX_ARTIFACT_BYTES / 1e6 });
  }
  const summary = { id, name: storable(shorten(name, 255)), size: bytes.length };
  const expiresAt = new Date(now().getTime() + ARTIFACT_DAYS * DAY_MS);
  await db.artifact.upsert({
    select: { id: true },
    where: { id },
    update: { expiresAt },
    create: {
      id,
      owner: ownerKey(caller),
      sealedName: vault.seal(summary.name),
      sealedMediaType: vault.seal(storable(shorten(mediaType, 255))),
      size: bytes.length,
      sensitive,
      sealed: vault.sealBytes(bytes),
      expiresAt,
    },
  });
  return summary;
}

export function labelOf(
  vault: Vault,
  row: { sealedName: string; sealedMediaType: string },
): Omit<StoredFile, "bytes"> {
  return {
    name: vault.open<string>(row.sealedName) ?? MASK,
    mediaType: vault.open<string>(row.sealedMediaType) ?? MASK,
  };
}

/** The bytes of those that are still kept, by id. */
export async function readArtifacts(
  { db, vault, now }: Platform,
  caller: Caller,
  ids: string[],
): Promise<Map<string, Buffer>> {
  if (ids.length === 0) return new Map();
  const rows = await db.artifact.findMany({
    where: { id: { in: ids }, owner: ownerKey(caller), expiresAt: { gt: now() } },
  });
  return new Map(
    rows.flatMap(({ id, sealed }): [string, Buffer][] => {
      const bytes = vault.openBytes(sealed);
      return bytes ? [[id, bytes]] : [];
    }),
  );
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
  if (!row || !bytes) throw new Failure("not_found", "artifact.not_found", { days: ARTIFACT_DAYS });
  return { ...labelOf(vault, row), bytes, sensitive: row.sensitive };
}
