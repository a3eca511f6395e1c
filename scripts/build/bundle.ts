import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type BuildOptions, build, type OutputFile } from "esbuild";
import { bundleFile, root, serverEntry } from "./locations";

/** Every worker, by the name of its bundle in dist/. */
export async function workerEntries(): Promise<Record<string, string>> {
  const files = await readdir(join(root, "lib"), { recursive: true });
  const workers = files.filter((file) => file.endsWith(".worker.ts"));
  return Object.fromEntries(workers.map((file) => [basename(file, ".ts"), join(root, "lib", file)]));
}

export function bundleOptions(entryPoints: Record<string, string>): BuildOptions & { write: false } {
  return {
    absWorkingDir: root,
    entryPoints,
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    packages: "external",
    sourcemap: "linked",
    logLevel: "warning",
    write: false,
  };
}

export async function bundle(entryPoints: Record<string, string>): Promise<void> {
  await writeBundles((await build(bundleOptions(entryPoints))).outputFiles);
}

/**
 * The `skillyard` command, in chunks. One file would import every package up front, and `--help` would load
 * the whole server.
 */
export async function bundleCommand(name: string): Promise<void> {
  const chunks = `${name}.chunks`;
  const { outputFiles } = await build({
    ...bundleOptions({ [name]: serverEntry }),
    splitting: true,
    chunkNames: `${chunks}/[name]-[hash]`,
  });
  // The entry comes last, so that it never names a chunk that is not there yet.
  const isEntry = ({ path }: OutputFile): number => Number(path === bundleFile(name));
  await writeBundles(outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b)));
  const current = new Set(outputFiles.map(({ path }) => basename(path)));
  for (const file of await readdir(join(root, "dist", chunks))) {
    if (/\.(mjs|map)$/.test(file) && !current.has(file))
      await rm(join(root, "dist", chunks, file), { force: true });
  }
}

/** Each file appears whole, since a running server or test may load it at any moment. */
export async function writeBundles(files: OutputFile[]): Promise<void> {
  for (const { path, contents } of files) {
    const draft = `${path}.${randomUUID()}`;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, contents);
    await rename(draft, path);
  }
}
