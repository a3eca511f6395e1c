import { v7 as uuid } from "uuid";
import type { Platform } from "@/lib/platform/platform";
import { isOvertaken } from "./sightings";

export const HEARTBEAT_MS = 30_000;
const GONE_AFTER_MS = 3 * HEARTBEAT_MS;

export type OlderFolder = { path: string; digest: string; why: string };

/** What one replica has on its disk. */
type Holdings = { paths: string[]; older: OlderFolder[] };

/** `had` is the digest of the last readable files that it found at each path. */
type Replica = Holdings & { id: string; had: Map<string, string> };

// Next loads a module several times, and the console's reload must know what the server's watcher saw.
const REPLICAS = Symbol.for("skillyard.folder-replicas");

const holder = globalThis as { [REPLICAS]?: WeakMap<object, Replica> };

export function thisReplica({ changes }: Platform): Replica {
  holder[REPLICAS] ??= new WeakMap();
  const replica = holder[REPLICAS].get(changes) ?? { id: uuid(), paths: [], older: [], had: new Map() };
  holder[REPLICAS].set(changes, replica);
  return replica;
}

const goneBefore = ({ now }: Platform): Date => new Date(now().getTime() - GONE_AFTER_MS);

/** Tells the other replicas what this one has, and that it still runs. */
export async function announceReplica(platform: Platform): Promise<void> {
  const { id, paths, older } = thisReplica(platform);
  const data = { paths, older: JSON.stringify(older), seenAt: platform.now() };
  await platform.db.folderReplica.upsert({ where: { id }, create: { id, ...data }, update: data });
  await platform.db.folderReplica.deleteMany({ where: { seenAt: { lt: goneBefore(platform) } } });
}

export async function withdrawReplica(platform: Platform): Promise<void> {
  await platform.db.folderReplica.deleteMany({ where: { id: thisReplica(platform).id } });
}

/** What this replica and the others that run have between them. */
export async function readHoldings(platform: Platform): Promise<Holdings> {
  const own = thisReplica(platform);
  const others = await platform.db.folderReplica.findMany({
    where: { id: { not: own.id }, seenAt: { gte: goneBefore(platform) } },
    orderBy: { id: "asc" },
  });
  const older: OlderFolder[] = [];
  for (const folder of [...own.older, ...others.flatMap((row) => JSON.parse(row.older) as OlderFolder[])])
    if (await isOvertaken(platform.db, folder.path, folder.digest)) older.push(folder);
  return { paths: [...own.paths, ...others.flatMap(({ paths }) => paths)], older };
}

/** Whether files that this replica held back have since been chosen. */
export async function hasChosenFiles(platform: Platform): Promise<boolean> {
  for (const { path, digest } of thisReplica(platform).older)
    if (!(await isOvertaken(platform.db, path, digest))) return true;
  return false;
}
