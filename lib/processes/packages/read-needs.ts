import { sortBy, uniqBy } from "es-toolkit";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { type Declarations, type Place, report } from "./declarations";
import { PACKAGE_LIMITS } from "./limits";
import { IMPLIED, IMPLIED_FOR_SCRIPTS, packageOf } from "./package-names";
import { importedModules } from "./python-imports";
import { type Requirement, readRequirement } from "./requirement";
import { readRequirementsFile } from "./requirements-file";
import { readScriptBlock } from "./script-block";
import { STANDARD_MODULES } from "./standard-modules";

/** The parts of a skill's version that decide its packages. */
export type Packaged = {
  name: string;
  entry?: string;
  files: Record<string, unknown>;
  shared_files?: Record<string, string>;
  capabilities: { scripts?: boolean };
  metadata: JsonObject;
  python_lock?: string;
};

/** `imports` are those that neither Python, Skillyard nor the skill's own files answer. */
export type Needs = Declarations & { imports: (Place & { module: string; isOptional: boolean })[] };

const SUPPLIED = ["skillyard", "skill_framework", "registry"];
const FILE_NAMES = ["requirements.txt", "scripts/requirements.txt"];
const TEST_FILE = /(^|\/)(tests?\/|test_[^/]*$|conftest\.py$|[^/]*_test\.py$)/;
/** Manifests list these beside packages, and the index has strangers' packages of the same names. */
const PROGRAM =
  /^(node(-?js)?|npm|npx|bun|deno|bash|git|curl|jq|uv|pip|ffmpeg|pandoc|poppler(-utils)?|libreoffice)$/;

const known = new WeakMap<Packaged, Needs>();

/** A manifest's `dependencies` that name no skill or connection. What is not a package stays a mere note. */
function readManifest(into: Declarations, listed: Json | undefined): void {
  for (const item of [listed ?? []].flat()) {
    if (isJsonObject(item)) readManifest(into, item.pip ?? (Array.isArray(item.python) ? item.python : []));
    const read = typeof item === "string" ? readRequirement(item) : undefined;
    if (!read || "code" in read || PROGRAM.test(read.name)) continue;
    if (/^python3?$/.test(read.name))
      into.pythons.push({ path: "metadata.dependencies", versions: read.text.slice(read.name.length) });
    else into.requirements.push(read);
  }
}

export function findImports(
  { files, shared_files = {} }: Pick<Packaged, "files" | "shared_files">,
  entry?: string,
): Needs["imports"] {
  const sources = Object.entries({ files, shared_files }).flatMap(([field, held]) =>
    Object.entries(held).flatMap(([file, text]) =>
      file.endsWith(".py") && typeof text === "string" ? { field, file, text } : [],
    ),
  );
  const own = new Set([...SUPPLIED, ...sources.flatMap(({ file }) => file.slice(0, -3).split("/"))]);
  return sources
    .filter(({ file }) => file === entry || !TEST_FILE.test(file))
    .flatMap(({ field, file, text }) =>
      importedModules(text).map((each) => ({ ...each, path: `${field}.${file}` })),
    )
    .filter(({ module }) => !(module.startsWith("_") || own.has(module) || STANDARD_MODULES.has(module)));
}

function tidied(requirements: Requirement[]): Requirement[] {
  return sortBy(
    uniqBy(requirements, ({ text, hashes }) => text + hashes.join()),
    ["text"],
  );
}

function read(version: Packaged): Needs {
  const needs: Needs = { requirements: [], constraints: [], pythons: [], problems: [], imports: [] };
  const { files, capabilities, metadata } = version;
  const entry = version.entry?.split(":")[0];
  if (!entry && !capabilities.scripts) return needs;
  for (const [path, text] of Object.entries(files)) {
    const runs = path === entry || (capabilities.scripts && path.endsWith(".py"));
    if (runs && typeof text === "string") readScriptBlock(needs, path, text);
    if (FILE_NAMES.slice(0, capabilities.scripts ? 2 : 1).includes(path.toLowerCase()))
      readRequirementsFile(needs, files, path);
  }
  readManifest(needs, metadata.dependencies);
  needs.imports = findImports(version, entry);
  for (const name of [...IMPLIED, ...(capabilities.scripts ? IMPLIED_FOR_SCRIPTS : [])]) {
    const isDeclared = needs.requirements.some((each) => each.name === name);
    if (!isDeclared && needs.imports.some(({ module }) => packageOf(module) === name))
      needs.requirements.push({ name, text: name, hashes: [] });
  }
  const [requirements, constraints] = [tidied(needs.requirements), tidied(needs.constraints)];
  const max = PACKAGE_LIMITS.packages;
  if (requirements.length > max) report(needs, { path: "files" }, say("packages.too_many", { max }));
  return { ...needs, requirements, constraints };
}

/** What a version asks for. It asks for nothing unless it runs Python or scripts. */
export function needsOf(version: Packaged): Needs {
  const needs = known.get(version) ?? read(version);
  known.set(version, needs);
  return needs;
}
