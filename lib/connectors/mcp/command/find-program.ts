import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { Failure } from "@/lib/platform/failure";
import type { Python } from "@/lib/processes/find-python";
import { installationOf } from "@/lib/processes/grants";

/** `read` is what it needs of its own installation. */
export type Installed = { path: string; read: string[] };

function ownFiles(path: string): string[] {
  const real = realpathSync(path);
  const environment = join(real, "..", "..");
  if (existsSync(join(environment, "pyvenv.cfg"))) return [environment];
  return /^.*?\/node_modules\/(@[^/]+\/)?[^/]+/.exec(real)?.slice(0, 1) ?? installationOf(real);
}

/** A program on the server's PATH. Node and Python are the server's own, behind any version manager's shim. */
export async function findProgram(name: string, python: Python): Promise<Installed> {
  if (name === "node") return { path: process.execPath, read: [] };
  if (["python", "python3", "py"].includes(name)) return { path: python.path, read: [] };
  const beside = join(dirname(process.execPath), name);
  const path = name === "npm" && existsSync(beside) ? beside : await which(name, { nothrow: true });
  if (!path) throw new Failure("unmet_dependency", "command.missing", { name });
  return { path: realpathSync(path), read: ownFiles(path) };
}
