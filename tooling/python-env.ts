import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";

const HOME = process.env.SKILLYARD_BENCH_VENVS ?? join(envPaths("skillyard", { suffix: "" }).cache, "venvs");

/** Installs one package from PyPI into an environment of its own, once. Gives the folder of its programs. */
export function pythonEnv(name: string, requirement: string): string {
  const [folder, stamp] = [join(HOME, name), join(HOME, name, requirement)];
  if (!existsSync(stamp)) {
    console.log(`Installing ${requirement}…`);
    execFileSync("python3", ["-m", "venv", "--clear", folder], { stdio: "inherit" });
    execFileSync(join(folder, "bin", "pip"), ["install", "--quiet", requirement], { stdio: "inherit" });
    writeFileSync(stamp, "");
  }
  return join(folder, "bin");
}
