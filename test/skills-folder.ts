import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Writes and removes folders in a skills directory. An object is written as JSON. */
export function skillsFolder(directory: string) {
  return {
    async write(folder: string, files: Record<string, string | object>): Promise<void> {
      for (const [name, content] of Object.entries(files)) {
        const path = join(directory, folder, name);
        await mkdir(dirname(path), { recursive: true });
        // A load that is under way must not find the file empty.
        const hidden = join(dirname(path), ".writing");
        await writeFile(hidden, typeof content === "string" ? content : JSON.stringify(content));
        await rename(hidden, path);
      }
    },
    remove: (folder: string) => rm(join(directory, folder), { recursive: true }),
  };
}
