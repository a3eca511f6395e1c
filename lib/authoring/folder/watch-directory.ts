import { realpath } from "node:fs/promises";
import { relative, sep } from "node:path";
import { watch } from "chokidar";
import type { Logger } from "pino";
import { isClutterAmongSkills } from "@/lib/formats/folder/file-names";
import { MAX_PATH_DEPTH } from "@/lib/formats/folder/limits";
import { MAX_GROUP_DEPTH } from "./scan-directory";

/** Resolves, with the function that stops it, once no change can be missed. */
export async function watchDirectory(
  directory: string,
  log: Logger,
  onChange: () => void,
): Promise<() => Promise<void>> {
  const root = await realpath(directory).catch(() => directory);
  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    depth: MAX_GROUP_DEPTH + MAX_PATH_DEPTH,
    // Kubernetes updates a mounted volume through entries whose names start with two dots.
    ignored: (path) =>
      relative(root, path)
        .split(sep)
        .some((name) => isClutterAmongSkills(name) && !name.startsWith("..")),
  });
  watcher.on("all", onChange);
  watcher.on("error", (error) => log.warn({ err: error }, "Cannot watch all of the skills folder"));
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
  return () => watcher.close();
}
