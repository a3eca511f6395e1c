import { basename } from "node:path";
import { findErrors } from "@/lib/authoring/checks/check-skill";
import type { KindOfName } from "@/lib/formats/folder/read-capabilities";
import { type FolderReading, readSkillFolder } from "@/lib/formats/folder/read-skill-folder";
import { inWords } from "@/lib/platform/message";
import { describeProblems } from "@/lib/platform/refusal";
import { pinShared, type SharedFiles } from "@/lib/skills/code/pin-shared";
import type { SkillDocument } from "@/lib/skills/document";
import { defaultWarnings } from "@/lib/skills/schemas/unusable-defaults";
import type { Scanned } from "./scan-directory";

/** A folder that may bring a skill. It is parsed only when something needs more than its digest. */
export type Candidate = {
  path: string;
  /** Of its files, and of its rivalry. */
  digest: string;
  filesDigest: string;
  read: () => FolderReading;
  /** Set where several folders name one skill. */
  rivalry?: { lost: boolean; message: string };
};

function readScanned(folder: Scanned, kindOf: KindOfName): FolderReading {
  if ("fault" in folder) return { ok: false, reason: folder.fault };
  const reading = readSkillFolder(folder.files, { folderName: basename(folder.path), kindOf });
  if (!reading.ok) return { ok: false, reason: [reading.reason, ...folder.warnings].join(" ") };
  const errors = findErrors(reading.document);
  if (errors.length > 0) return { ok: false, reason: describeProblems(errors) };
  return {
    ...reading,
    warnings: [...folder.warnings, ...reading.warnings, ...defaultWarnings(reading.document.input_schema)],
  };
}

export function documentOf(candidate: Candidate): SkillDocument | undefined {
  const reading = candidate.read();
  return reading.ok ? reading.document : undefined;
}

export function pinReading(reading: FolderReading, library: SharedFiles): FolderReading {
  return reading.ok ? { ...reading, document: pinShared(reading.document, library) } : reading;
}

export function candidateOf(folder: Scanned, kindOf: KindOfName): Candidate {
  let reading: FolderReading | undefined;
  const asked = new Map<string, ReturnType<KindOfName>>();
  const remembering: KindOfName = (name) => asked.set(name, kindOf(name)).get(name);
  return {
    path: folder.path,
    digest: folder.digest,
    filesDigest: folder.digest,
    read(): FolderReading {
      // A dependency may since have appeared, as a skill or as a connection.
      if (reading && [...asked].every(([name, kind]) => kindOf(name) === kind)) return reading;
      try {
        reading = readScanned(folder, remembering);
      } catch (error) {
        reading = { ok: false, reason: inWords("folder.read_failed", { message: (error as Error).message }) };
      }
      return reading;
    },
  };
}
