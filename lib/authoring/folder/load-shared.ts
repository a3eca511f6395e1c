import { commitChange } from "@/lib/access/commit-change";
import { changeShared } from "@/lib/authoring/shared/change-shared";
import { readSharedFolder, type SharedReading } from "@/lib/formats/folder/read-shared-folder";
import { sameJson } from "@/lib/platform/json";
import { readSetting } from "@/lib/platform/settings";
import type { RuntimeServices } from "@/lib/runtime/services";
import { IMPORTED_SHARED_FILES, SHARED_FILES } from "@/lib/skills/shared-files";
import { FOLDER_ACTOR, type FolderRecord, type FolderRow, isRecorded, writeRecord } from "./folder-record";
import type { Scanned } from "./scan-directory";
import { isOvertaken } from "./sightings";

export function readShared(folder: Scanned): SharedReading {
  return "fault" in folder ? { ok: false, reason: folder.fault } : readSharedFolder(folder.files);
}

export async function loadShared(
  services: RuntimeServices,
  folder: Scanned,
  row: FolderRow | undefined,
): Promise<void> {
  const { settings } = services;
  const { path, digest } = folder;
  const reading = readShared(folder);
  const record: FolderRecord = {
    path,
    digest,
    skill: null,
    version: null,
    outcome: reading.ok ? "published" : "broken",
    messages: [
      ...(reading.ok ? reading.warnings : [reading.reason]),
      ...("fault" in folder ? [] : folder.warnings),
    ],
  };
  const isStored =
    !reading.ok ||
    sameJson(settings.get(SHARED_FILES), { ...settings.get(IMPORTED_SHARED_FILES), ...reading.files });
  if ((isStored && isRecorded(row, record)) || (await isOvertaken(services.db, path, digest))) return;
  await commitChange(services, FOLDER_ACTOR, "skills", async (change) => {
    if (await isOvertaken(change.tx, path, digest)) return;
    if (reading.ok)
      await changeShared(change, {
        ...(await readSetting(change.tx, IMPORTED_SHARED_FILES)),
        ...reading.files,
      });
    await writeRecord(change, record);
  });
}
