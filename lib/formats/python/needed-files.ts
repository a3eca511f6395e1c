import { posix } from "node:path";
import { maxBy } from "es-toolkit";
import { isManifest } from "@/lib/formats/folder/file-names";
import { moduleAt, type Project, reachedFiles } from "@/lib/skills/python/project";

/** `sources` maps each path in the skill to that of the file that it comes from. */
export type Needed = { project: Project; sources: Map<string, string> };

const REQUIREMENTS = "requirements.txt";

/** From the file's own up to the top, which is empty. Each other ends in a slash. */
function foldersAbove(path: string): string[] {
  return ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))].reverse();
}

function below(home: string, paths: Iterable<string>): string[] {
  return [...paths].filter((path) => path.startsWith(home)).map((path) => path.slice(home.length));
}

/** The files that the code names, as in `open("rates.json")` or `f"templates/{name}.txt"`. */
function namedFiles(project: Project, modules: string[], paths: string[]): string[] {
  const texts = new Set(
    modules.flatMap((path) => moduleAt({ project, path }).texts).map((text) => text.replace(/^\.?\//, "")),
  );
  const isNamed = (path: string): boolean =>
    (path.includes(".") && foldersAbove(path).some((folder) => texts.has(path.slice(folder.length)))) ||
    foldersAbove(path).some((folder) => folder !== "" && texts.has(folder));
  return paths.filter((path) => !isManifest(posix.basename(path)) && isNamed(path));
}

/**
 * What a Python file needs of the files around it: the modules that it imports, the files that those name, and the
 * nearest requirements.txt. Its skill's folder is the nearest from which the most imports are found.
 */
export function neededFiles(file: string, python: Map<string, string>, paths: string[]): Needed {
  const choices = foldersAbove(file).map((home) => {
    const files = Object.fromEntries(
      below(home, python.keys()).map((path) => [path, python.get(home + path) as string]),
    );
    const project = { files, entry: file.slice(home.length) };
    return { home, project, modules: reachedFiles(project) };
  });
  const { home, project, modules } = maxBy(
    choices,
    (choice) => choice.modules.length,
  ) as (typeof choices)[number];
  const sources = new Map(
    [...modules, ...namedFiles(project, modules, below(home, paths))].map((path) => [path, home + path]),
  );
  const folder = foldersAbove(file).find((each) => paths.includes(each + REQUIREMENTS));
  // It may include others with -r or -c.
  for (const path of folder === undefined ? [] : below(folder, paths))
    if (/^((requirements|constraints)[^/]*|requirements\/[^/]+)\.txt$/.test(path))
      sources.set(path, folder + path);
  return { project, sources };
}
