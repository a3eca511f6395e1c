import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "..", "..");

/** Next's output folder. Several builds can live in one checkout, as `.next-NAME`. */
export const buildDir = process.env.SKILLYARD_BUILD_DIR || ".next";

if (!/^\.next(-[\w-]+)?$/.test(buildDir)) {
  console.error("SKILLYARD_BUILD_DIR must be .next, or .next- and a name, such as .next-preview.");
  process.exit(1);
}

/** `skillyard` for the usual build, and `skillyard-NAME` for another. */
export const serverName = `skillyard${buildDir.slice(".next".length)}`;

export const serverEntry = join(root, "lib", "cli", "main.ts");

/**
 * @param {string} name
 * @returns {string}
 */
export function bundleFile(name) {
  return join(root, "dist", `${name}.mjs`);
}
