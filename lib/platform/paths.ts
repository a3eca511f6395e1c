import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The package's folder, whether this code runs from source or from a bundle. */
export function appRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(/* turbopackIgnore: true */ folder, "prisma", "migrations"))) {
    if (folder === dirname(folder))
      throw new Error("This copy of Skillyard has no prisma/migrations folder.");
    folder = dirname(folder);
  }
  return folder;
}

/** The bundle of a worker: `workerFile("sandbox")` for `sandbox.worker.ts`, wherever in lib/ that is. */
export function workerFile(name: string): string {
  return join(/* turbopackIgnore: true */ appRoot(), "dist", `${name}.worker.mjs`);
}

/** The files of an embedded database that holds nothing yet, as the build packed them. */
export function blankDatabaseFile(): string {
  return join(/* turbopackIgnore: true */ appRoot(), "dist", "blank-database.tar.gz");
}

/** `vector-kernel.wat`, as the build assembled it. */
export function vectorKernelFile(): string {
  return join(/* turbopackIgnore: true */ appRoot(), "dist", "vector-kernel.wasm");
}

/** One of the Python programs that ship with the server, by its path in python/. */
export function pythonFile(path: string): string {
  return join(/* turbopackIgnore: true */ appRoot(), "python", path);
}
