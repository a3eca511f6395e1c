import { isClutter } from "@/lib/formats/folder/file-names";

/** A file to send, or the name of a file or folder that is left out. */
export type Found = { path: string; file: Blob } | { clutter: string };

/** A hidden folder such as `.claude` is read when it is the one chosen. The server would skip it by its dot. */
function rootName(name: string): string {
  return name.replace(/^\.+/, "");
}

/** The files of a file input. A browser lists everything under a chosen folder. */
export function chosenFiles(files: File[]): Found[] {
  return files.map((file) => {
    const path = file.webkitRelativePath || file.name;
    const [root = "", ...inside] = path.split("/");
    const clutter = inside.length === 0 ? [root].find(isClutter) : inside.find(isClutter);
    if (clutter) return { clutter };
    return { path: [rootName(root), ...inside].join("/"), file };
  });
}

async function* walk(entry: FileSystemEntry, path: string): AsyncGenerator<Found> {
  const isChosenFolder = entry.isDirectory && !path.includes("/");
  if (isClutter(entry.name) && !isChosenFolder) {
    yield { clutter: entry.name };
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
  for (const root of roots)
    yield* root instanceof File ? chosenFiles([root]) : walk(root, rootName(root.name));
}

/** The files of a drop. Clutter is never opened. Call it during the event, after which the items are gone. */
export function droppedFiles({ items }: DataTransfer): AsyncGenerator<Found> {
  return walkAll([...items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
}
