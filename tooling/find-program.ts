import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of `names` that is on PATH or in one of `otherFolders`. */
export function findProgram(names: string[], otherFolders: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...otherFolders];
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** The headless shell comes first, since it draws no browser around the page and so runs faster. */
export function chromiumOnPath(): string | undefined {
  return findProgram(["chromium-headless-shell", "chromium", "chromium-browser"]);
}
