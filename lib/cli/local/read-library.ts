import { existsSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { candidateOf, pinReading } from "@/lib/authoring/folder/candidate";
import { collectFiles } from "@/lib/authoring/folder/collect-files";
import {
  MAX_GROUP_DEPTH,
  type Scanned,
  SHARED_PATH,
  scanDirectory,
} from "@/lib/authoring/folder/scan-directory";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { isManifest } from "@/lib/formats/folder/file-names";
import { readSharedFolder, type SharedReading } from "@/lib/formats/folder/read-shared-folder";
import type { FolderReading } from "@/lib/formats/folder/read-skill-folder";
import { messageOf } from "@/lib/platform/failure";
import type { FieldProblem } from "@/lib/platform/refusal";
import { pinShared } from "@/lib/skills/code/pin-shared";
import type { SkillDocument } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { nestedSkillNames } from "@/lib/skills/steps/actions";

/** `path` is as the user would type it. */
export type LocalSkill = { path: string; reading: FolderReading };

export type Library = {
  /** The folder that has `_shared` and `_sample`, if any does. */
  root: string;
  shared: { path: string; reading: SharedReading };
  /** Those that were asked for. */
  skills: LocalSkill[];
  /** By key: these, and the skills beside them that they may call. */
  known: Map<string, SkillDocument>;
  /** By key: why a skill's packages could not be installed. */
  uninstalled: Map<string, FieldProblem[]>;
  /** By path: Python's syntax errors in a skill, or why Python could not be asked. */
  uncompiled: Map<string, FieldProblem[]>;
};

async function folderAt(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new CommandError(EXIT.usage, `There is nothing at ${path}. Check the path.`);
  if (found.isDirectory()) return path;
  if (isManifest(basename(path)) || path.endsWith(".py")) return dirname(path);
  const message = `${path} is a file. Give a skill's folder, a folder of them, or a Python file. "skillyard push --dry-run" previews other files.`;
  throw new CommandError(EXIT.usage, message);
}

function rootAbove(folder: string, levels = MAX_GROUP_DEPTH): string | undefined {
  if ([SHARED_PATH, "_sample"].some((name) => existsSync(join(folder, name)))) return folder;
  return levels > 0 ? rootAbove(dirname(folder), levels - 1) : undefined;
}

function scanOne(path: string): Promise<Scanned> {
  return realpath(path)
    .then(collectFiles)
    .then(
      (collected) => ({ path, ...collected }),
      (error: unknown) => ({ path, digest: "", fault: messageOf(error) }),
    );
}

async function scanSkills(folder: string): Promise<Scanned[]> {
  return (await scanDirectory(folder)).filter(({ path }) => path !== SHARED_PATH);
}

/** The skills of `FILE.py`, or the one of `FILE.py:FUNCTION`. */
function functionsAt(path: string, found: Scanned[]): Scanned[] {
  const [file, name] = basename(path).split(/(?<=\.py):/);
  const inFile = found.filter((each) => `${each.path}:`.startsWith(`${file}:`));
  if (!name || inFile.length === 0) return inFile;
  // A file that cannot be read has no functions to name, and its fault is the answer.
  const named = [`${file}:${name}`, file].flatMap((wanted) => inFile.filter((each) => each.path === wanted));
  if (named[0]) return [named[0]];
  const names = inFile.map((each) => each.path.slice(`${file}:`.length)).join(", ");
  throw new CommandError(EXIT.usage, `${file} has no function "${name}" under @skill. Use one of: ${names}.`);
}

async function readShared(root: string): Promise<Library["shared"]> {
  const folder = join(root, SHARED_PATH);
  const path = relative(".", folder);
  if (!existsSync(folder)) return { path, reading: { ok: true, files: {}, warnings: [] } };
  const scanned = await scanOne(folder);
  return {
    path,
    reading: "fault" in scanned ? { ok: false, reason: scanned.fault } : readSharedFolder(scanned.files),
  };
}

/** Reads a skill's folder, or a folder of them, as the server's skills folder would be read. It needs no database. */
export async function readLibrary(path: string): Promise<Library> {
  const file = path.replace(/(?<=\.py):[^:/\\]+$/, "");
  const given = await folderAt(file);
  const folder = await realpath(given);
  const isOneSkill = (await readdir(folder)).some(isManifest);
  const home = isOneSkill ? dirname(folder) : folder;
  const root = rootAbove(home) ?? home;
  const found = isOneSkill ? [await scanOne(folder)] : await scanSkills(folder);
  const asked = isOneSkill || given === file ? found : functionsAt(path, found);
  if (asked.length === 0) {
    const message = `No skill was found in ${path}. A skill is a folder with a SKILL.md or a skill.json, or a Python function under @skill. "skillyard init" makes one.`;
    throw new CommandError(EXIT.failed, message);
  }

  const names = new Set<string>();
  let looksAround = false;
  const kindOf = (name: string): "skills" | undefined => {
    looksAround = true;
    return names.has(skillKey(name)) ? "skills" : undefined;
  };
  const candidates = asked.map((each) => candidateOf(each, kindOf));
  const documentsOf = (among: typeof candidates): SkillDocument[] =>
    among.map((each) => each.read()).flatMap((reading) => (reading.ok ? [reading.document] : []));
  // The folder above may be a home folder, so it is read only for a skill that needs another.
  const nests = documentsOf(candidates).some((document) => nestedSkillNames(document).length > 0);
  const beside = (root !== folder || given !== file) && (nests || looksAround) ? await scanSkills(root) : [];
  const all = [...beside.map((each) => candidateOf(each, kindOf)), ...candidates];
  for (const { name } of documentsOf(all)) names.add(skillKey(name));

  const shared = await readShared(root);
  const files = shared.reading.ok ? shared.reading.files : {};
  return {
    root,
    shared,
    skills: candidates.map((each) => ({
      path: isOneSkill ? given : join(given, each.path),
      reading: pinReading(each.read(), files),
    })),
    uninstalled: new Map(),
    uncompiled: new Map(),
    known: new Map(documentsOf(all).map((document) => [skillKey(document.name), pinShared(document, files)])),
  };
}
