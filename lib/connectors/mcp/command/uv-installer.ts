import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Python } from "@/lib/processes/find-python";
import { findProgram } from "./find-program";
import type { Installer, Step } from "./installer";
import { uvSettings } from "./machine-settings";
import type { Order } from "./read-command";

export async function uvInstaller(
  order: Order,
  folder: string,
  python: Python,
  mirror: string | undefined,
): Promise<Installer> {
  const uv = await findProgram("uv", python);
  const [venv, locked] = [join(folder, "venv"), join(folder, "locked.txt")];
  const env = { UV_NO_CONFIG: "1", UV_LINK_MODE: "copy", UV_PYTHON_INSTALL_DIR: join(folder, "python") };
  if (order.locked) await writeFile(locked, order.locked.join("\n"));
  const steps = (options: string[]): Step[] => {
    const create = ["venv", "--quiet", "--python", order.python ?? python.path, venv];
    const fill = ["pip", "install", "--python", venv, ...(order.locked ? ["--constraint", locked] : [])];
    const all =
      order.packages.length > 0 ? [create, [...fill, ...options, "--", ...order.packages]] : [create];
    return all.map((words) => ({ command: [uv.path, ...words], env }));
  };
  // It will be read-only, so Python cannot compile it as it goes.
  const compile = [join(venv, "bin", "python"), "-I", "-m", "compileall", "-qq", join(venv, "lib")];
  return {
    machine: await uvSettings(python.path, mirror),
    read: uv.read,
    // Compiling starts the environment's Python, which runs the .pth files of its packages.
    fetch: (options) => steps(["--no-build", ...options]),
    finish: async () => [{ command: compile, mayFail: true }],
    undo: () => rm(venv, { recursive: true, force: true }),
    install: (options) => steps(["--compile-bytecode", ...options]),
  };
}
