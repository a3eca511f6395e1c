// The `skillyard` command in a clone: it installs and builds what it needs, and says so on standard error.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundleFile, root, serverName } from "../tooling/build/locations.js";
import { isInstalled, runScript } from "./run-script.js";

const SOURCES = ["lib", "prisma", "tooling/build"];

/**
 * By times, since hashing the sources would slow every command.
 * @returns {boolean}
 */
function isBuilt() {
  const builtAt = statSync(bundleFile(serverName), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const paths = SOURCES.flatMap((source) => [
    source,
    ...readdirSync(join(root, source), { recursive: true }).map((path) => `${source}/${path}`),
  ]);
  return [...paths, "package.json"].every(
    (path) => (statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) <= builtAt,
  );
}

const args = process.argv.slice(2);
const servesBuiltConsole =
  ["start", "demo"].includes(args.find((arg) => !arg.startsWith("-")) ?? "") &&
  !args.some((arg) => ["--no-console", "--dev", "--help", "-h"].includes(arg));

if (servesBuiltConsole) await runScript("build", [], process.stderr);
else if (!isInstalled() || !isBuilt()) await runScript("build", ["--no-console"], process.stderr);

// `npm run` moves to the package's folder, and paths are meant from where the user stands.
const { INIT_CWD, npm_lifecycle_event: script } = process.env;
if (script === "skillyard" && INIT_CWD && process.cwd() === root) process.chdir(INIT_CWD);
await import(pathToFileURL(bundleFile(serverName)).href);
