import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { omit, pick } from "es-toolkit";
import { type BuildOptions, build, type OutputFile } from "esbuild";
import { packBlankDatabase } from "./blank-database";
import { bundleFile, root, serverEntry } from "./locations";
import { assembleVectorKernel } from "./vector-kernel";
import { whenChanged } from "./when-changed";

const COMMAND_SOURCES = ["lib", "tooling/build", "package.json", "package-lock.json", "tsconfig.json"];

/** These find files of their own at run time, or are large and are loaded only when they are needed. */
const LOADED_FROM_PACKAGES = [
  "next",
  "piscina",
  "jsonc-parser",
  "pino",
  "gpt-tokenizer",
  "pg-native",
  "@prisma/client/runtime/query_compiler*",
];

const WITH_PACKAGES = {
  packages: "bundle",
  external: LOADED_FROM_PACKAGES,
  // The CommonJS packages among them call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
} satisfies BuildOptions;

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

/** The workers, and the other files that the server loads from dist/. */
export async function bundleWorkers(): Promise<void> {
  const entries = await workerEntries();
  // Its threads come and go, and each would find and read hundreds of files.
  const sandbox = "sandbox.worker";
  const builds = await Promise.all([
    build({ ...bundleOptions(pick(entries, [sandbox])), ...WITH_PACKAGES }),
    build(bundleOptions(omit(entries, [sandbox]))),
  ]);
  await writeBundles(builds.flatMap(({ outputFiles }) => outputFiles));
  await packBlankDatabase();
  await assembleVectorKernel();
}

/**
 * The `skillyard` command, in chunks. One file would import every package up front, and `--help` would load
 * the whole server. Most packages are in the chunks too, since finding and reading their thousands of files would take
 * most of a start.
 */
async function splitCommand(name: string): Promise<void> {
  const chunks = `${name}.chunks`;
  const { outputFiles } = await build({
    ...bundleOptions({ [name]: serverEntry }),
    ...WITH_PACKAGES,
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

export async function bundleCommand(name: string): Promise<void> {
  const stamp = join("dist", `${name}.chunks`, "sources.sha256");
  const output = bundleFile(name);
  await whenChanged({ sources: COMMAND_SOURCES, stamp, output }, () => splitCommand(name));
  // In a clone, the command goes by times, and would otherwise ask for this build at every run.
  await utimes(output, new Date(), new Date());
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
