import { isDeepStrictEqual } from "node:util";
import { commitChange } from "@/lib/access/commit-change";
import { checkCode } from "@/lib/authoring/checks/check-code";
import { readSharedFolder, type SharedReading } from "@/lib/formats/folder/read-shared-folder";
import { writeSetting } from "@/lib/platform/settings";
import { shorten } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { repinShared } from "@/lib/skills/code/pin-shared";
import { IMPORTED_SHARED_FILES, SHARED_FILES } from "@/lib/skills/shared-files";
import { FOLDER_ACTOR, type FolderRow, isRecorded, writeRecord } from "./folder-record";
import type { Verdict } from "./judge-skill";
import type { Scanned } from "./scan-directory";

const MAX_AUDITED_FILE = 20_000;

type Files = Record<string, string>;

/** Shared files have no versions, so a bad edit would reach every published skill at once. */
export function breakages(
  { catalogue }: RuntimeServices,
  before: Files,
  after: Files,
  changing: string[],
): string[] {
  return catalogue.all().flatMap(({ name, state, stable }) => {
    if (!stable || state === "archived" || changing.includes(name)) return [];
    const [problem] = checkCode(repinShared(stable.definition, after));
    if (!problem || checkCode(repinShared(stable.definition, before)).length > 0) return [];
    return `It would break the published skill "${name}". ${problem.path}: ${problem.message}`;
  });
}

function differing(files: Files, others: Files): Files {
  const changed = Object.entries(files).filter(([path, text]) => others[path] !== text);
  return Object.fromEntries(changed.map(([path, text]) => [path, shorten(text, MAX_AUDITED_FILE)]));
}

async function storeShared(
  services: RuntimeServices,
  reading: SharedReading,
  changing: string[],
): Promise<Verdict> {
  if (!reading.ok) return { outcome: "broken", messages: [reading.reason] };
  const { warnings } = reading;
  const files = { ...services.settings.get(IMPORTED_SHARED_FILES), ...reading.files };
  const before = services.settings.get(SHARED_FILES);
  if (isDeepStrictEqual(before, files)) return { outcome: "published", messages: warnings };
  const broken = breakages(services, before, files, changing);
  if (broken.length > 0)
    return {
      outcome: "refused",
      messages: ["The earlier shared files stay in use.", ...broken, ...warnings],
    };
  await commitChange(services, FOLDER_ACTOR, "settings", async ({ tx, audit }) => {
    await writeSetting(tx, SHARED_FILES, files);
    audit({
      action: "folder.shared_files_changed",
      subject: "_shared",
      before: differing(before, files),
      after: differing(files, before),
    });
  });
  return { outcome: "published", messages: warnings };
}

/** `changing` names the skills whose own files change along with these. */
export async function loadShared(
  services: RuntimeServices,
  folder: Scanned,
  row: FolderRow | undefined,
  changing: string[],
): Promise<void> {
  const isFaulty = "fault" in folder;
  const reading: SharedReading = isFaulty
    ? { ok: false, reason: folder.fault }
    : readSharedFolder(folder.files);
  const { outcome, messages } = await storeShared(services, reading, changing);
  const { path, digest } = folder;
  const record = {
    path,
    digest,
    skill: null,
    version: null,
    outcome,
    messages: [...messages, ...(isFaulty ? [] : folder.warnings)],
  };
  if (!isRecorded(row, record))
    await commitChange(services, FOLDER_ACTOR, "skills", (change) => writeRecord(change, record));
}
