import type { Actor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { can } from "@/lib/access/permissions";
import { breakages } from "@/lib/authoring/folder/load-shared";
import type { Note } from "@/lib/formats/import/entry";
import { readSetting, writeSetting } from "@/lib/platform/settings";
import { someOf } from "@/lib/platform/some-of";
import type { RuntimeServices } from "@/lib/runtime/services";
import { IMPORTED_SHARED_FILES, SHARED_FILES } from "@/lib/skills/shared-files";

type Files = Record<string, string>;

/** `files` is `_shared` as the import leaves it. */
export type SharedImport = { files: Files; warnings: Note[] };

/** Shared files have no versions, so a change reaches every published skill at once. */
function whyKept(
  services: RuntimeServices,
  actor: Actor,
  given: Files,
  paths: string[],
  overwrite?: boolean,
): string | undefined {
  const present = services.settings.get(SHARED_FILES);
  const imported = services.settings.get(IMPORTED_SHARED_FILES);
  if (paths.some((path) => imported[path] !== present[path])) return "Change them in the skills folder.";
  if (!overwrite || !can(actor.role, "skills:privileged"))
    return "An admin can replace them, with overwrite.";
  return breakages(services, present, { ...present, ...given }, [])[0];
}

/** Adds the files that the library's `_shared` lacks. It removes none. */
export async function importShared(
  services: RuntimeServices,
  actor: Actor,
  given: Files,
  { overwrite, dry_run }: { overwrite?: boolean; dry_run?: boolean },
): Promise<SharedImport> {
  const present = services.settings.get(SHARED_FILES);
  const differing = Object.keys(given).filter(
    (path) => Object.hasOwn(present, path) && present[path] !== given[path],
  );
  const kept = differing.length > 0 && whyKept(services, actor, given, differing, overwrite);
  const taken = Object.fromEntries(
    Object.entries(given).filter(
      ([path]) => !Object.hasOwn(present, path) || (!kept && differing.includes(path)),
    ),
  );
  const paths = Object.keys(taken);
  if (paths.length > 0 && !dry_run) {
    await commitChange(services, actor, "settings", async ({ tx, audit }) => {
      for (const setting of [SHARED_FILES, IMPORTED_SHARED_FILES])
        await writeSetting(tx, setting, { ...(await readSetting(tx, setting)), ...taken });
      audit({ action: "folder.shared_files_changed", subject: "_shared", after: { imported: paths } });
    });
  }
  const messages = [
    paths.length > 0 && `These become shared files, which every skill may import: ${someOf(paths)}.`,
    kept && `These differ from the library's, which stay in use: ${someOf(differing)}. ${kept}`,
  ];
  return {
    files: { ...present, ...taken },
    warnings: messages.flatMap((message) => (message ? { source: "_shared", message } : [])),
  };
}
