import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Config } from "@/lib/platform/config";
import { inWords } from "@/lib/platform/message";
import { isWithin, realPaths, SYSTEM_PATHS } from "@/lib/processes/grants";
import { checkFolders, realPlace } from "./check-folders";
import { projectOf, SCRIPT } from "./plan-launch";
import { mapHiddenCommand } from "./secrets";
import type { CommandSettings } from "./settings";

const PATH = /^(\/[^/]|~\/|[a-z]:[\\/])/i;

/** The folders that a command's arguments name, and a note for each that cannot be had on this server. */
export async function namedFolders(
  config: Config,
  settings: CommandSettings,
): Promise<{ folders: string[]; notes: string[] }> {
  const { command, args = [], cwd } = mapHiddenCommand(settings, () => "");
  const system = realPaths(SYSTEM_PATHS);
  const words = args.map((word) => word.replace(/^--?[\w-]+=/, ""));
  const folders: string[] = [];
  const notes: string[] = [];
  const isOwnProgram = command.startsWith("/") && !/\/(npx|uvx?|node)$/.test(command);
  for (const path of new Set(
    [cwd ?? "", ...words, isOwnProgram ? command : ""].filter((word) => PATH.test(word)),
  )) {
    const found = path.startsWith("/") ? await stat(path).catch(() => undefined) : undefined;
    if (!found) {
      notes.push(inWords("paste.foreign_path", { path }));
      continue;
    }
    const isProgram = path === command || SCRIPT.test(path);
    // A database keeps its journal beside itself.
    const folder = await realPlace(
      found.isDirectory() ? path : isProgram ? projectOf(path) : resolve(path, ".."),
    );
    if ([...system, ...folders].some((each) => isWithin(folder, each) || (isProgram && isWithin(path, each))))
      continue;
    const [problem] = await checkFolders(config, { folders: [{ path: folder, read_only: true }] });
    if (problem) notes.push(problem.message);
    else folders.push(folder);
  }
  return { folders, notes };
}

/** A sentence for each folder that the arguments name, and that the command would find closed. */
export async function unseenFolders(config: Config, settings: CommandSettings): Promise<string[]> {
  const granted = realPaths((settings.folders ?? []).map(({ path }) => path));
  const { folders } = await namedFolders(config, settings);
  return folders
    .filter((folder) => !granted.some((each) => isWithin(folder, each) || isWithin(each, folder)))
    .map((folder) => inWords("command.not_granted", { path: folder, folder }));
}
