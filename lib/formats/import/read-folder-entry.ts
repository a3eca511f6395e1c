import { posix } from "node:path";
import { isClutter, isManifest, SKILL_MD } from "@/lib/formats/folder/file-names";
import { whyTooLarge } from "@/lib/formats/folder/limits";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";
import { type ReadOptions, readSkillFolder } from "@/lib/formats/folder/read-skill-folder";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { inWords, say } from "@/lib/platform/message";
import { someOf } from "@/lib/platform/some-of";
import type { SkillDocument } from "@/lib/skills/document";
import type { ImportEntry, Rejection } from "./entry";
import { markIfEmpty } from "./read-entry";
import type { TreeFile } from "./tree";

const OTHER_LANGUAGES = /\.(ipynb|zsh|ps1|bat|cmd|rb|pl|php|lua|r|jl|go|rs|java|kt|swift|cs|c|cpp|exe)$/i;
const TYPESCRIPT = /\.[cm]?ts$/i;

/** Reads a folder's files, unless they are past a limit. */
export async function folderBytes(files: TreeFile[]): Promise<FolderFiles> {
  const kept = files.filter(({ path }) => !path.split("/").some((part) => part !== ".." && isClutter(part)));
  const excess = whyTooLarge({
    files: kept.length,
    bytes: kept.reduce((sum, { size }) => sum + size, 0),
    depth: 0,
  });
  if (excess) throw new Unreadable(excess);
  const folder = new Map<string, Uint8Array>();
  for (const { path, read } of kept) {
    if (folder.has(path)) throw new Unreadable("import.repeated_file", { path });
    folder.set(path, await read());
  }
  return folder;
}

function warningsOn({ files }: SkillDocument): string[] {
  const paths = Object.keys(files);
  const scripts = paths.filter(
    (path) => OTHER_LANGUAGES.test(path) || (TYPESCRIPT.test(path) && !files["main.ts"]),
  );
  const nested = paths.filter((path) => isManifest(posix.basename(path)));
  return [
    scripts.length > 0 && inWords("import.scripts_kept", { scripts: someOf(scripts) }),
    nested.length > 0 && inWords("import.nested_skills", { nested: someOf(nested) }),
  ].filter((warning) => warning !== false);
}

export function readFolderEntry(
  folder: FolderFiles,
  source: string,
  options: ReadOptions,
): ImportEntry | Rejection {
  const reading = readSkillFolder(folder, options);
  if (!reading.ok) return { source, ...say("file.unreadable", { text: reading.reason }) };
  const hasMarkdown = [...folder.keys()].some((path) => SKILL_MD.test(path));
  const document = hasMarkdown ? reading.document : markIfEmpty(reading.document);
  return {
    source,
    format: hasMarkdown ? "skill_md" : "skill_json",
    document,
    writtenName: document.name,
    state: reading.state,
    stamp: reading.stamp,
    looksExported: hasMarkdown && reading.looksExported,
    warnings: [...reading.warnings, ...warningsOn(document)],
  };
}
