import { posix } from "node:path";
import { isManifest } from "@/lib/formats/folder/file-names";
import { type Message, say } from "@/lib/platform/message";
import { normalizeText } from "@/lib/skills/normalize-text";

/** A file that was sent, or one in a zip, which is unpacked only if it is read. */
export type TreeFile = { path: string; size: number; read: () => Promise<Uint8Array> };

/** `folder` is empty or ends in a slash, and the files' paths start from it. */
export type TreeFolder = { folder: string; files: TreeFile[] };

export type Tree = { skills: TreeFolder[]; shared: TreeFolder[]; loose: TreeFile[] };

export const MAX_PATH_LENGTH = 1_000;

/** The same whatever system wrote it. `..` stays, for the readers to refuse. */
export function cleanPath(written: string): string {
  return normalizeText(written)
    .split(/[\\/]/)
    .filter((part, index) => part !== "." && (part !== "" || index === 0))
    .join("/");
}

export function whyBadPath(path: string): Message | undefined {
  if (!path) return say("import.no_path");
  return path.length > MAX_PATH_LENGTH ? say("import.path_too_long") : undefined;
}

/** What archivers and tools leave behind. Other hidden folders may hold skills, as `.claude/skills` does. */
export function isJunk(path: string): boolean {
  return /(^|\/)(__MACOSX|node_modules|__pycache__|\.git|\.venv|site-packages)\//.test(path);
}

/** The outermost folder above a path that passes a test. */
function outermost(path: string, passes: (folder: string) => boolean): string | undefined {
  for (let end = 0; ; ) {
    if (passes(path.slice(0, end))) return path.slice(0, end);
    end = path.indexOf("/", end) + 1;
    if (end === 0) return undefined;
  }
}

/** A folder with a SKILL.md or skill.json is a skill, and owns everything below it. */
export function sortIntoTree(files: TreeFile[]): Tree {
  const withManifest = new Set(
    files.flatMap(({ path }) =>
      isManifest(posix.basename(path)) ? path.slice(0, path.lastIndexOf("/") + 1) : [],
    ),
  );
  const isOwner = (folder: string): boolean => withManifest.has(folder) || /(^|\/)_shared\/$/.test(folder);
  const owned = new Map<string, TreeFile[]>();
  const loose: TreeFile[] = [];
  for (const file of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const folder = outermost(file.path, isOwner);
    if (folder === undefined) {
      loose.push(file);
      continue;
    }
    if (!owned.has(folder)) owned.set(folder, []);
    owned.get(folder)?.push({ ...file, path: file.path.slice(folder.length) });
  }
  const folders = [...owned].map(([folder, inside]) => ({ folder, files: inside }));
  return {
    skills: folders.filter(({ folder }) => withManifest.has(folder)),
    shared: folders.filter(({ folder }) => !withManifest.has(folder)),
    loose,
  };
}
