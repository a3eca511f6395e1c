import type { Prisma, Transaction } from "@/lib/platform/database/db";

export type Sighting = Prisma.FolderSightingGetPayload<object>;

/** Whether newer files are known for this folder. */
export async function isOvertaken(db: Transaction, path: string, digest: string): Promise<boolean> {
  const sighting = await db.folderSighting.findUnique({ where: { path_digest: { path, digest } } });
  return sighting?.isNewest === false;
}

/** Call it within a change to the `skills` topic, where replicas take turns. No path may occur twice. */
export async function writeSightings(tx: Transaction, sightings: Sighting[]): Promise<void> {
  const renewed = sightings.flatMap(({ path, isNewest }) => (isNewest ? path : []));
  await tx.folderSighting.updateMany({
    where: { path: { in: renewed }, isNewest: true },
    data: { isNewest: false },
  });
  await tx.$executeRaw`
    INSERT INTO folder_sightings (path, digest, is_newest, declared)
    SELECT * FROM json_to_recordset(${JSON.stringify(sightings)}::json)
      AS given(path text, digest text, "isNewest" boolean, declared text)
    ON CONFLICT (path, digest) DO UPDATE SET is_newest = EXCLUDED.is_newest, declared = EXCLUDED.declared`;
}
