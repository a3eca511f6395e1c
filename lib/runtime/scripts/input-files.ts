import { posix } from "node:path";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { openZip } from "@/lib/formats/import/open-zip";
import { Failure } from "@/lib/platform/failure";
import { PROCESS_LIMITS } from "@/lib/processes/limits";
import { needsOf } from "@/lib/processes/packages/read-needs";
import { overLimit } from "@/lib/processes/program";
import type { Frame } from "@/lib/runtime/frame";
import { openArtifact } from "@/lib/runtime/frame-artifacts";
import { carry } from "@/lib/runtime/value-limits";
import { filePath, type SkillDefinition } from "@/lib/skills/document";
import { languageOf } from "@/lib/skills/scripts/find-scripts";

export type GivenFile = { artifact?: string; path?: string; content?: string };

/** Bytes by their path in the script's folder. */
export type Folder = Map<string, Buffer>;

/** A module that the script imports by mistake would let the caller run code of its own. */
const CODE = /\.(py[cdwz]?|so|dylib|node|[cm]?js|(ba)?sh)$|(^|\/)(package\.json$|node_modules\/)/;

function ownFiles({ files }: SkillDefinition): Folder {
  return new Map(
    Object.entries(files).map(([path, content]) => {
      if (typeof content !== "string") return [path, Buffer.from(content.base64, "base64")];
      // A shell, and the kernel on a first line, take Windows's line ends for part of the command.
      return [path, Buffer.from(languageOf(path, content) ? content.replaceAll("\r\n", "\n") : content)];
    }),
  );
}

async function readGiven(frame: Frame, { artifact, path, content }: GivenFile): Promise<[string, Buffer]> {
  if (artifact !== undefined && content === undefined) {
    const { name, bytes } = await openArtifact(frame, artifact);
    carry(frame, bytes.length);
    return [path ?? name, bytes];
  }
  if (artifact === undefined && content !== undefined && path) return [path, Buffer.from(content)];
  throw new Failure("invalid_arguments", "script.bad_file");
}

async function readPacked(frame: Frame, artifact: string): Promise<[string, Buffer][]> {
  const files: [string, Buffer][] = [];
  try {
    const zip = await openZip((await openArtifact(frame, artifact)).bytes, { files: 0, bytes: 0 });
    if (zip.files.length > PROCESS_LIMITS.files) throw overLimit("files", PROCESS_LIMITS);
    for (const { path, size, read } of zip.files) {
      carry(frame, size);
      files.push([path, Buffer.from(await read())]);
    }
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new Failure("invalid_arguments", "script.bad_folder", { why: error.message });
  }
  return files;
}

function foldersAbove(path: string): string[] {
  const parts = path.split("/");
  return parts.slice(1).map((_part, index) => parts.slice(0, index + 1).join("/"));
}

/** Code is loaded from the top, from packages at the top, and from the `searched` folders. */
function wouldBeLoaded(path: string, searched: Set<string>): boolean {
  const [top = "", second] = path.split("/");
  const isInReach = !second || second.startsWith("__init__.") || searched.has(top);
  return isInReach && CODE.test(path);
}

/** The skill's own files, and those that the caller gives. One of `files` replaces its namesake in the zip. */
export async function gatherFolder(
  frame: Frame,
  skill: SkillDefinition,
  { folder: packed, files = [] }: { folder?: string; files?: GivenFile[] },
): Promise<Folder> {
  const given = packed ? await readPacked(frame, packed) : [];
  for (const file of files) given.push(await readGiven(frame, file));
  const folder = ownFiles(skill);
  // A Mac's disk takes no notice of case.
  const own = new Set([...folder.keys()].map((path) => path.toLowerCase()));
  const ownFolders = new Set([...own].flatMap(foldersAbove));
  // A package with no __init__.py, such as _shared, is made of every folder of its name.
  const imported = needsOf(skill).imports.map(({ module }) => module.toLowerCase());
  const searched = new Set([...ownFolders, ...imported, "_shared", "__pycache__", "node_modules"]);
  const [taken, folders] = [new Set(own), new Set(ownFolders)];
  for (const [written, bytes] of given) {
    const path = posix.normalize(written);
    if (!filePath.safeParse(path).success)
      throw new Failure("invalid_arguments", "script.bad_path", { path: written });
    const key = path.toLowerCase();
    const above = foldersAbove(key);
    if (own.has(key) || folders.has(key) || above.some((each) => taken.has(each)))
      throw new Failure("invalid_arguments", "script.path_taken", { path });
    if (wouldBeLoaded(key, searched))
      throw new Failure("invalid_arguments", "script.code_as_input", { path });
    for (const each of above) folders.add(each);
    taken.add(key);
    folder.set(path, bytes);
  }
  return folder;
}
