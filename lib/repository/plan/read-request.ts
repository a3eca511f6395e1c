import { setImmediate as nextTurn } from "node:timers/promises";
import { type Candidate, candidateOf } from "@/lib/authoring/folder/candidate";
import { SHARED_PATH } from "@/lib/authoring/folder/scan-directory";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";
import { readSharedFolder } from "@/lib/formats/folder/read-shared-folder";
import type { WrittenState } from "@/lib/formats/folder/read-state";
import type { Note } from "@/lib/formats/import/entry";
import { say } from "@/lib/platform/message";
import { readSettings, type SettingsFile } from "@/lib/repository/files/read-settings";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SharedFiles } from "@/lib/skills/code/pin-shared";
import type { SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import type { PlanRequest } from "./request";

export type SkillFolder = WrittenState & {
  path: string;
  files: FolderFiles;
  document: SkillDocument;
  warnings: string[];
};

/** What the files ask for. */
export type Wanted = {
  skills: SkillFolder[];
  shared: SharedFiles;
  settings: SettingsFile[];
  problems: Note[];
  warnings: Note[];
};

const bytesOf = (base64: string): Uint8Array => Buffer.from(base64, "base64");

/** Reads folders as the server's own skills folder is read. */
export async function readRequest(
  { connections, catalogue }: RuntimeServices,
  request: PlanRequest,
): Promise<Wanted> {
  const {
    files: settings,
    problems,
    warnings,
  } = readSettings(request.settings.map(({ path, base64 }) => ({ path, bytes: bytesOf(base64) })));
  const reject = (source: string, text: string): unknown =>
    problems.push({ source, ...say("file.unreadable", { text }) });
  const names = new Set<string>();
  const kindOf = (name: string): "connections" | "skills" | undefined => {
    if (
      connections.find(name) ||
      settings.some((each) => each.kind.name === "connection" && each.name === name)
    )
      return "connections";
    return catalogue.find(name) || names.has(skillKey(name)) ? "skills" : undefined;
  };

  let shared: SharedFiles = {};
  const candidates: (Candidate & { files: FolderFiles })[] = [];
  for (const { path, ...folder } of request.folders) {
    const files = new Map(folder.files.map((file) => [file.path, bytesOf(file.base64)]));
    if (path === SHARED_PATH) {
      const read = readSharedFolder(files);
      if (read.ok) shared = read.files;
      else reject(path, read.reason);
      continue;
    }
    const candidate = candidateOf({ path, files, warnings: [], digest: "" }, kindOf);
    const read = candidate.read();
    if (read.ok) names.add(skillKey(read.document.name));
    candidates.push({ ...candidate, files });
    await nextTurn();
  }

  const skills = new Map<string, SkillFolder>();
  // Read again, since a skill's `dependencies` may name one that came after it.
  for (const { path, files, read } of candidates) {
    const reading = read();
    const other = reading.ok && skills.get(skillKey(reading.document.name))?.path;
    if (!reading.ok) reject(path, reading.reason);
    else if (other)
      problems.push({
        source: path,
        ...say("repository.repeated", { other, kind: "skill", name: reading.document.name }),
      });
    else skills.set(skillKey(reading.document.name), { ...reading, path, files });
  }
  warnings.push(...request.other_folders.map((source) => ({ source, ...say("folder.no_manifest") })));
  return { skills: [...skills.values()], shared, settings, problems, warnings };
}
