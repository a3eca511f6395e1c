import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { findPython } from "@/lib/processes/find-python";
import { keyOf } from "@/lib/processes/key-of";

const HOME = process.env.SKILLYARD_BENCH_VENVS ?? join(envPaths("skillyard", { suffix: "" }).cache, "venvs");

export type PythonEnv = {
  /** The folder of its programs. */
  programs: string;
  /** The folder of its packages, for `sys.path`. */
  sitePackages: string;
};

/** Installs packages from PyPI into an environment of their own, once, for the Python that Skillyard would use. */
export async function pythonEnv(name: string, ...requirements: string[]): Promise<PythonEnv> {
  const { path, tag, version } = await findPython(undefined);
  const folder = join(HOME, `${name}-${keyOf([path, tag, requirements])}`);
  if (!existsSync(folder)) {
    console.log(`Installing ${name}…`);
    mkdirSync(HOME, { recursive: true });
    const draft = mkdtempSync(`${folder}.`);
    try {
      execFileSync(path, ["-m", "venv", draft], { stdio: "inherit" });
      const install = ["install", "--quiet", "--disable-pip-version-check", ...requirements];
      execFileSync(join(draft, "bin", "pip"), install, { stdio: "inherit" });
      // An environment cannot be moved, so a link to it is what says that it is whole.
      symlinkSync(draft, folder);
    } catch (error) {
      rmSync(draft, { recursive: true, force: true });
      // Another process may have finished the same one first.
      if (!existsSync(folder)) throw error;
    }
  }
  const real = realpathSync(folder);
  return {
    programs: join(real, "bin"),
    sitePackages: join(real, "lib", `python${version}`, "site-packages"),
  };
}
