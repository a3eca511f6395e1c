// This runs before anything is installed, so it is plain JavaScript on Node alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../tooling/build/locations.js";

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

const STOP_SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/**
 * Runs a command in a process group of its own, so that a signal to this process stops all that it started.
 * Unless the command succeeds, this process ends too.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.WriteStream} output
 * @returns {Promise<void>}
 */
async function run(command, args, output) {
  const child = spawn(command, args, { cwd: root, stdio: ["ignore", output, "inherit"], detached: true });
  let stopped = false;
  const stop = () => {
    stopped = true;
    if (child.pid) process.kill(-child.pid, "SIGTERM");
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  const [code] = await once(child, "exit");
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  if (stopped || code !== 0) process.exit(code ?? 1);
}

/**
 * @param {string} lockFile
 * @returns {Packages}
 */
function packagesIn(lockFile) {
  const path = join(root, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/**
 * npm writes its own record of what it installed last of all, so an interrupted install has none.
 * @returns {boolean}
 */
export function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(([path, wanted]) => {
    if (path === "" || (wanted.optional && !installed[path])) return true;
    return installed[path]?.version === wanted.version && existsSync(join(root, path));
  });
}

/**
 * Runs `scripts/NAME.ts`, or `NAME.ts` where the name is a path, after installing the packages that are missing.
 * @param {string} name
 * @param {string[]} args
 * @param {NodeJS.WriteStream} output Takes what they print.
 * @returns {Promise<void>}
 */
export async function runScript(name, args, output) {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Skillyard needs Node 20.19 or later, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  if (!isInstalled()) {
    output.write("Installing packages…\n");
    await run(
      "npm",
      ["ci", "--include=dev", "--include=optional", "--ignore-scripts", "--loglevel=error"],
      output,
    );
  }
  await run(
    process.execPath,
    ["--import", "tsx", `${name.includes("/") ? "" : "scripts/"}${name}.ts`, ...args],
    output,
  );
}
