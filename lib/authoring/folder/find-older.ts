import { groupBy } from "es-toolkit/array";
import { commitChange } from "@/lib/access/commit-change";
import { keepLock } from "@/lib/authoring/packages/keep-lock";
import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import type { RuntimeServices } from "@/lib/runtime/services";
import { pinShared } from "@/lib/skills/code/pin-shared";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { type Candidate, documentOf } from "./candidate";
import { type Found, whyOlder } from "./decide-age";
import { FOLDER_ACTOR } from "./folder-record";
import { readShared } from "./load-shared";
import { type OlderFolder, thisReplica } from "./replicas";
import { type Scanned, SHARED_PATH } from "./scan-directory";
import { type Sighting, writeSightings } from "./sightings";
import { readStanding, sourceOf } from "./standing";

/** The skills directory as this replica saw it. */
export type Survey = { shared: Scanned | undefined; candidates: Candidate[] };

const BESIDE_OLDER = inWords("folder.beside_older");

/** Undefined for files that cannot be read, which replace nothing. */
async function describe(
  { db, catalogue, settings }: RuntimeServices,
  candidate: Candidate,
): Promise<Pick<Found, "declared" | "repeats"> | undefined> {
  const document = documentOf(candidate);
  if (!document) return undefined;
  const declared = document.version ?? "";
  if (candidate.rivalry || !catalogue.find(document.name)) return { declared };
  const pinned = await keepLock(
    db,
    pinShared(document, settings.get(SHARED_FILES)),
    sourceOf(candidate.path),
  );
  return { declared, repeats: (await readStanding(db, candidate.path, pinned)).repeats };
}

/** `found` has `_shared` last. `news` is what the database does not know yet. */
async function sortByAge(
  db: Transaction,
  found: Found[],
): Promise<{ older: OlderFolder[]; news: Sighting[] }> {
  const OR = [{ isNewest: true }, { digest: { in: found.map(({ digest }) => digest) } }];
  const known = groupBy(await db.folderSighting.findMany({ where: { OR } }), ({ path }) => path);
  const older: OlderFolder[] = [];
  const news: Sighting[] = [];
  for (const folder of found) {
    const { path, digest, declared, had } = folder;
    const sightings = Object.hasOwn(known, path) ? (known[path] as Sighting[]) : [];
    const own = sightings.find((sighting) => sighting.digest === digest);
    const isSuspect = path === SHARED_PATH && !had && !own && sightings.length > 0 && older.length > 0;
    const why = isSuspect ? BESIDE_OLDER : whyOlder(folder, sightings);
    if (why) older.push({ path, digest, why });
    if (own?.isNewest !== !why || own.declared === null)
      news.push({ path, digest, declared, isNewest: !why });
  }
  return { older, news };
}

/**
 * Gives the folders whose files are older than the database has seen, and records the others as the newest.
 * That comes before any test runs, so that a slow replica cannot store its files over a later one's.
 */
export async function findOlder(
  services: RuntimeServices,
  { shared, candidates }: Survey,
): Promise<OlderFolder[]> {
  const { db } = services;
  const { had } = thisReplica(services);
  const known = await db.folderSighting.findMany({ where: { isNewest: true, declared: { not: null } } });
  const newest = new Map(known.map((sighting) => [sighting.path, sighting]));
  const found: Found[] = [];
  for (const candidate of candidates) {
    const { path, filesDigest: digest } = candidate;
    const sighting = newest.get(path);
    const facts =
      sighting?.digest === digest
        ? { declared: sighting.declared ?? "" }
        : await describe(services, candidate);
    if (facts) found.push({ path, digest, had: had.get(path), ...facts });
  }
  if (shared && readShared(shared).ok)
    found.push({ path: shared.path, digest: shared.digest, had: had.get(shared.path), declared: "" });

  let sorted = await sortByAge(db, found);
  if (sorted.news.length > 0) {
    sorted = await commitChange(services, FOLDER_ACTOR, "skills", async ({ tx }) => {
      const now = await sortByAge(tx, found);
      await writeSightings(tx, now.news);
      return now;
    });
  }
  for (const { path, digest } of found) had.set(path, digest);
  return sorted.older;
}
