import { isClutter } from "@/lib/formats/folder/file-names";

/** A file to send, or the name of a file or folder that is left out. */
export type Found = { path: string; file: Blob } | { clutter: string };

/**
 * The part of a path that keeps it on this computer, since hidden files may hold secrets. A hidden folder
 * is sent if it was chosen itself, or is a home of skills such as `.claude/skills` or `skills/.curated`.
 */
function clutterIn(path: string): string | undefined {
  const parts = path.split("/");
  return parts.find((part, at) => {
    if (!isClutter(part)) return false;
    if (at === parts.length - 1) return true;
    const holdsSkills = /^\.(?!git$|venv$)/.test(part) && [parts[at - 1], parts[at + 1]].includes("skills");
    return at > 0 && !holdsSkills;
  });
}

/** The files of a file input. A browser lists everything under a chosen folder. */
export function chosenFiles(files: File[]): Found[] {
  return files.map((file) => {
    const path = file.webkitRelativePath || file.name;
    const clutter = clutterIn(path);
    return clutter ? { clutter } : { path, file };
  });
}

async function* walk(entry: FileSystemEntry, path: string): AsyncGenerator<Found> {
  // A folder is opened if anything in it could be sent.
  const clutter = clutterIn(entry.isFile ? path : `${path}/skills`);
  if (clutter) {
    yield { clutter };
  } else if (entry.isFile) {
    const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    yield { path, file };
  } else {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // Each read gives only some of a folder's entries.
    const readSome = (): Promise<FileSystemEntry[]> =>
      new Promise((done, fail) => reader.readEntries(done, fail));
    for (let some = await readSome(); some.length > 0; some = await readSome())
      for (const child of some) yield* walk(child, `${path}/${child.name}`);
  }
}

async function* walkAll(roots: (FileSystemEntry | File)[]): AsyncGenerator<Found> {
  for (const root of roots) yield* root instanceof File ? chosenFiles([root]) : walk(root, root.name);
}

/** The files of a drop. Clutter is never opened. Call it during the event, after which the items are gone. */
export function droppedFiles({ items }: DataTransfer): AsyncGenerator<Found> {
  return walkAll([...items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
}
