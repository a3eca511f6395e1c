import { systemActor } from "@/lib/access/actor";
import { type Change, commitChange } from "@/lib/access/commit-change";
import type { Platform } from "@/lib/platform/platform";
import { pinShared } from "./code/pin-shared";
import { storedDefinition } from "./read-document";
import { SHARED_FILES } from "./shared-files";
import { digestOf } from "./store-version";

/** A migration leaves this setting, with the files that every version ran with until then. */
const WHERE = { key: "shared_files_to_pin" };
const ACTOR = systemActor("upgrade");
const BATCH = 100;

/** Gives the last id of the batch, unless the work is done. */
async function pinBatch({ tx }: Change, after: string | undefined): Promise<string | undefined> {
  const left = await tx.setting.findUnique({ where: WHERE });
  if (!left) return undefined;
  const library = SHARED_FILES.schema.parse(JSON.parse(left.value));
  const rows = await tx.skillVersion.findMany({
    where: { id: { gt: after } },
    select: { id: true, document: true },
    orderBy: { id: "asc" },
    take: BATCH,
  });
  for (const row of rows) {
    const pinned = pinShared(storedDefinition(row), library);
    if (!pinned.shared_files) continue;
    const data = { document: JSON.stringify(pinned), digest: digestOf(pinned) };
    await tx.skillVersion.updateMany({ where: { id: row.id }, data });
  }
  if (rows.length === BATCH) return rows.at(-1)?.id;
  await tx.setting.delete({ where: WHERE });
  return undefined;
}

/** Finishes the migration that gave versions their shared files: SQL cannot tell which ones code uses. */
export async function pinEarlierVersions(platform: Platform): Promise<void> {
  if (!(await platform.db.setting.count({ where: WHERE }))) return;
  let after: string | undefined;
  do after = await commitChange(platform, ACTOR, "skills", (change) => pinBatch(change, after));
  while (after);
}
