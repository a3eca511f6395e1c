import { rm } from "node:fs/promises";
import { join } from "node:path";
import { partition } from "es-toolkit";
import { z } from "zod";
import type { Python } from "@/lib/processes/find-python";
import { findProgram } from "./find-program";
import type { Installer, Step } from "./installer";
import { npmSettings } from "./machine-settings";
import type { Order } from "./read-command";
import { MAX_LOCK_BYTES, readOwnFile } from "./read-own-file";

const lockSchema = z.object({
  packages: z.record(
    z.string(),
    z.object({ hasInstallScript: z.boolean().optional(), optional: z.boolean().optional() }),
  ),
});

/** Despite --ignore-scripts, npm prepares a package from git, with that package's own .npmrc. So it may start nothing. */
const NO_CHILDREN = `import { ChildProcess } from "node:child_process";
  ChildProcess.prototype.spawn = () => { throw new Error("No program is started while npm has logins."); };`;

export async function npmInstaller({ packages }: Order, folder: string, python: Python): Promise<Installer> {
  const npm = await findProgram("npm", python);
  const quiet = ["--no-audit", "--no-fund", "--no-update-notifier"];
  const command = (verb: string, options: string[], names: string[]): string[] => [
    ...[npm.path, verb, "--prefix", folder, ...quiet],
    ...[...options, "--", ...names],
  ];
  const remove = (...paths: string[]): Promise<unknown> =>
    Promise.all(paths.map((path) => rm(join(folder, path), { recursive: true, force: true })));
  const finish = async (): Promise<Step[]> => {
    const installed = join(folder, "node_modules", ".package-lock.json");
    const lock = lockSchema.parse(JSON.parse((await readOwnFile(installed, [folder], MAX_LOCK_BYTES)) ?? ""));
    await remove("node_modules/.package-lock.json", "package-lock.json");
    const scripted = Object.keys(lock.packages).filter((path) => lock.packages[path]?.hasInstallScript);
    const [optional, needed] = partition(scripted, (path) => lock.packages[path]?.optional === true);
    const rebuild = (paths: string[]): string[] =>
      command(
        "rebuild",
        [],
        paths.map((path) => join(folder, path)),
      );
    // Unlike an install, a rebuild fails with any optional package that does.
    return [
      ...optional.map((path) => ({ command: rebuild([path]), mayFail: true })),
      ...(needed.length > 0 ? [{ command: rebuild(needed) }] : []),
    ];
  };
  return {
    machine: await npmSettings(),
    read: npm.read,
    fetch: (options) => [
      {
        command: command("install", ["--ignore-scripts", ...options], packages),
        env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(NO_CHILDREN)}` },
      },
    ],
    finish,
    undo: () => remove("node_modules", "package-lock.json", "package.json"),
    install: (options) => [{ command: command("install", options, packages) }],
  };
}
