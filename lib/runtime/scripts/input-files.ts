import { posix } from "node:path";
import { Failure } from "@/lib/platform/failure";
import type { Frame } from "@/lib/runtime/frame";
import { openArtifact } from "@/lib/runtime/frame-artifacts";
import { carry } from "@/lib/runtime/value-limits";
import { filePath, type SkillDefinition } from "@/lib/skills/document";
import { languageOf } from "@/lib/skills/scripts/find-scripts";

export type GivenFile = { artifact?: string; path?: string; content?: string };

/** Bytes by their path in the script's folder. */
export type Folder = Map<string, Buffer>;

/** An interpreter that it finds first, or a module that it imports, would let the caller run code of its own. */
const TAKEN_FOR_CODE =
  /\.(py[cdwz]?|pth|so|dylib|node|[cm]?js|(ba)?sh)$|(^|\/)(package\.json|node_modules\/)/i;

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

function clashes(path: string, other: string): boolean {
  const [one, two] = [`${path.toLowerCase()}/`, `${other.toLowerCase()}/`];
  return one.startsWith(two) || two.startsWith(one);
}

/** The folders that code is loaded from: each script's own, and the top. */
function holdsCode(own: Folder, path: string): boolean {
  const [top] = path.split("/");
  return (
    TAKEN_FOR_CODE.test(path) && !(top === "input" && ![...own.keys()].some((each) => clashes(each, top)))
  );
}

/** The skill's own files, and those that the caller gives, which may replace none of them. */
export async function gatherFolder(
  frame: Frame,
  skill: SkillDefinition,
  given: GivenFile[],
): Promise<Folder> {
  const own = ownFiles(skill);
  const folder = new Map(own);
  for (const file of given) {
    const [written, bytes] = await readGiven(frame, file);
    const path = posix.normalize(written);
    if (!filePath.safeParse(path).success)
      throw new Failure("invalid_arguments", "script.bad_path", { path: written });
    if ([...folder.keys()].some((other) => clashes(path, other)))
      throw new Failure("invalid_arguments", "script.path_taken", { path });
    if (holdsCode(own, path)) throw new Failure("invalid_arguments", "script.code_as_input", { path });
    folder.set(path, bytes);
  }
  return folder;
}
