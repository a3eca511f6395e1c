import { realpath, stat } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ConnectionSettings } from "@/lib/connectors/kinds";
import { isCommand } from "@/lib/connectors/mcp/settings";
import type { Config } from "@/lib/platform/config";
import { type Message, say, sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { installationOf, isWithin, realPaths, SYSTEM_PATHS } from "@/lib/processes/grants";
import type { CommandSettings, Folder } from "./settings";

type Wanted = Pick<CommandSettings, "folders" | "cwd">;

/** Where a path leads, even if its end does not exist yet. */
export async function realPlace(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    path === dirname(path) ? path : join(await realPlace(dirname(path)), path.slice(dirname(path).length)),
  );
}

/** A link is followed once, when an admin names it. What is stored is its target, so moving the link grants nothing. */
export async function withRealFolders(settings: ConnectionSettings): Promise<ConnectionSettings> {
  if (!isCommand(settings) || !settings.folders) return settings;
  const folders = await Promise.all(
    settings.folders.map(async (each) => ({
      ...each,
      path: await realpath(each.path).catch(() => each.path),
    })),
  );
  return { ...settings, folders };
}

function overlaps(one: string, other: string): boolean {
  return isWithin(one, other) || isWithin(other, one);
}

async function whyRefused(
  config: Config,
  { path, read_only }: Folder,
  system: string[],
): Promise<Message | undefined> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isDirectory() && !found?.isFile()) return say("command.no_folder", { path });
  const real = await realpath(path);
  const temporary = await realPlace(tmpdir());
  const guarded = {
    data: [config.dataDir],
    installation: [config.appRoot, config.skillsDir],
    cache: [config.processes.cacheDir, config.embedding.cacheDir],
    system: ["/proc", "/sys", "/dev"],
  };
  for (const [what, places] of Object.entries(guarded)) {
    if ((await Promise.all(places.map(realPlace))).some((place) => overlaps(real, place)))
      return say("command.guarded_folder", { path, what });
  }
  if (isWithin(temporary, real) || real.startsWith(join(temporary, "skillyard-")))
    return say("command.guarded_folder", { path, what: "boxes" });
  if (isWithin(await realPlace(homedir()), real))
    return say("command.guarded_folder", { path, what: "home" });
  if (!read_only && system.some((place) => overlaps(real, place)))
    return say("command.system_folder", { path });
  // It was stored as a real path, so something has since put a link in its way.
  if (real !== path) return say("command.linked_folder", { path, real });
  return undefined;
}

/** It is asked at each start too, since folders change. `programs` are more paths that must not be written. */
export async function checkFolders(
  config: Config,
  { folders = [], cwd }: Wanted,
  programs: string[] = [],
): Promise<FieldProblem[]> {
  const system = realPaths([...SYSTEM_PATHS, "/etc", ...installationOf(process.execPath), ...programs]);
  const real = await Promise.all(folders.map(({ path }) => realPlace(path)));
  const problems: FieldProblem[] = [];
  for (const [index, folder] of folders.entries()) {
    const outer = folders.find(
      (other, at) => !other.read_only && isWithin(real[index] ?? "", real[at] ?? ""),
    );
    const why =
      (await whyRefused(config, folder, system)) ??
      (outer && folder.read_only
        ? say("command.within_writable", { path: folder.path, outer: outer.path })
        : undefined);
    if (why) problems.push(sayAt(`folders.${index}.path`, why));
  }
  const start = cwd && (await realPlace(cwd));
  if (start && !real.some((folder) => isWithin(start, folder)))
    problems.push(sayAt("cwd", "command.not_granted", { path: start, folder: start }));
  return problems;
}
