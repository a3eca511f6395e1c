import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { root } from "@/tooling/build/locations";
import { findProgram } from "@/tooling/find-program";
import { runProgram } from "@/tooling/run-program";

/** The folder of a `node` of this major version: named by `TEST_NODE_<major>`, on the machine, or from conda-forge. */
export async function findNode(major: number): Promise<string | undefined> {
  const hasIt = (folder: string): boolean =>
    String(spawnSync(join(folder, "node"), ["--version"]).stdout).startsWith(`v${major}.`);

  const variable = `TEST_NODE_${major}`;
  const named = process.env[variable];
  if (named && hasIt(named)) return named;
  if (named) throw new Error(`${named} holds no Node ${major}. Set ${variable} to the folder of its "node".`);

  const nvm = join(process.env.NVM_DIR ?? join(homedir(), ".nvm"), "versions", "node");
  const own = join(root, "node_modules", ".cache", `node-${major}`);
  const installs = [own, ...(existsSync(nvm) ? readdirSync(nvm).map((name) => join(nvm, name)) : [])];
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...installs.map((path) => join(path, "bin")),
  ];
  const found = folders.find(hasIt);
  if (found || !findProgram(["micromamba"])) return found;

  await runProgram("micromamba", ["create", "-y", "-q", "-p", own, "-c", "conda-forge", `nodejs=${major}`]);
  return folders.find(hasIt);
}
