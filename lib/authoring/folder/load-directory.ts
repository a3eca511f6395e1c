import { commitChange } from "@/lib/access/commit-change";
import type { RuntimeServices } from "@/lib/runtime/services";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import type { Candidate } from "./candidate";
import { findCandidates } from "./find-candidates";
import { FOLDER_ACTOR, type FolderRow } from "./folder-record";
import { loadShared } from "./load-shared";
import { type LoadOptions, loadSkills } from "./load-skills";
import { type Outcome, UNSETTLED } from "./outcome";
import { type Scanned, SHARED_PATH, scanDirectory } from "./scan-directory";

/** The skills directory as this replica saw it. */
export type Survey = { shared: Scanned | undefined; candidates: Candidate[] };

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

/** Only the record of a folder goes. Its skill stays. */
async function forgetFolders(services: RuntimeServices, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  await commitChange(services, FOLDER_ACTOR, "skills", async ({ tx, audit }) => {
    for (const path of paths) {
      const { count } = await tx.skillFolder.deleteMany({ where: { path } });
      if (count > 0) audit({ action: "folder.removed", subject: path });
    }
  });
}

/** Loads what is new, changed or unsettled in the skills directory, or with `everything`, all of it. */
export async function loadDirectory(
  services: RuntimeServices,
  options: LoadOptions & { everything?: boolean } = {},
): Promise<void> {
  await services.changes.sync();
  const rows = await readRows(services);
  const { shared, candidates } = await surveyDirectory(services, rows);
  const hasChanged = ({ path, digest }: Candidate): boolean => rows.get(path)?.digest !== digest;
  // A newer Skillyard may be able to read what was broken.
  const isOpen = ({ path }: Candidate): boolean =>
    [...UNSETTLED, "broken"].includes(rows.get(path)?.outcome ?? "");

  const library = services.settings.get(SHARED_FILES);
  if (shared) {
    const changing = candidates
      .filter((each) => hasChanged(each) && each.read().ok)
      .flatMap(({ path }) => rows.get(path)?.skill ?? []);
    await loadShared(services, shared, rows.get(SHARED_PATH), changing);
  }
  const due = candidates.filter(
    (each) =>
      options.everything ||
      library !== services.settings.get(SHARED_FILES) ||
      hasChanged(each) ||
      isOpen(each),
  );
  await loadSkills(services, due, rows, options);

  const present = new Set([shared, ...candidates].map((folder) => folder?.path));
  await forgetFolders(
    services,
    [...rows.keys()].filter((path) => !present.has(path)),
  );
}
