import { followShared } from "@/lib/authoring/shared/follow-shared";
import type { RuntimeServices } from "@/lib/runtime/services";
import { findCandidates } from "./find-candidates";
import { findOlder, type Survey } from "./find-older";
import type { FolderRow } from "./folder-record";
import { forgetFolders } from "./forget-folders";
import { loadShared } from "./load-shared";
import { type LoadOptions, loadSkills } from "./load-skills";
import { type Outcome, UNSETTLED } from "./outcome";
import { announceReplica, thisReplica } from "./replicas";
import { SHARED_PATH, scanDirectory } from "./scan-directory";
import { sourceOf } from "./standing";

export async function readRows(
  { db }: RuntimeServices,
  outcomes?: Outcome[],
): Promise<Map<string, FolderRow>> {
  const rows = await db.skillFolder.findMany({ where: outcomes && { outcome: { in: outcomes } } });
  return new Map(rows.map((row) => [row.path, row]));
}

export async function surveyDirectory(
  services: RuntimeServices,
  rows: Map<string, FolderRow>,
): Promise<Survey> {
  const folders = await scanDirectory(services.config.skillsDir);
  const shared = folders.find(({ path }) => path === SHARED_PATH);
  return {
    shared,
    candidates: findCandidates(
      services,
      folders.filter((folder) => folder !== shared),
      rows,
    ),
  };
}

/** Loads what is new, changed or unsettled in the skills directory, or with `everything`, all of it. */
export async function loadDirectory(
  services: RuntimeServices,
  options: LoadOptions & { everything?: boolean } = {},
): Promise<void> {
  await services.changes.sync();
  const survey = await surveyDirectory(services, await readRows(services));
  const { shared, candidates } = survey;
  const older = await findOlder(services, survey);
  const replica = thisReplica(services);
  const present = new Set([shared ?? [], candidates].flat().map(({ path }) => path));
  const removed = replica.paths.filter((path) => !present.has(path));
  Object.assign(replica, { paths: [...present], older });
  await announceReplica(services);
  await forgetFolders(services, removed);
  if (shared) await loadShared(services, shared, (await readRows(services)).get(SHARED_PATH));

  const rows = await readRows(services);
  const elsewhere = new Set(
    [...rows.values()].flatMap(({ path, skill }) => (present.has(path) ? [] : skill)),
  );
  const unread = await services.db.skill.findMany({
    where: {
      fileAccess: { none: { way: "folder" } },
      versions: { some: { source: { startsWith: sourceOf("") } } },
    },
    select: { name: true },
  });
  const lacksReading = new Set(unread.map(({ name }) => name));
  const due = candidates.filter(({ path, digest }) => {
    const row = rows.get(path);
    // It has not won because this replica lacks its rival.
    if (row?.outcome === "duplicate" && elsewhere.has(row.skill)) return false;
    if (lacksReading.has(row?.skill ?? "")) return true;
    // A newer Skillyard may be able to read what was broken.
    return options.everything || row?.digest !== digest || [...UNSETTLED, "broken"].includes(row.outcome);
  });
  await loadSkills(services, due, rows, options);
  await followShared(services, options);
}
