import { once } from "es-toolkit";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { nameSchema } from "@/lib/platform/text";
import { packageOf } from "@/lib/processes/packages/package-names";
import { findImports } from "@/lib/processes/packages/read-needs";
import { normalName } from "@/lib/processes/packages/requirement";
import { type Gathered, take } from "./gather-fields";
import { looseBoolean, looseList } from "./loose-values";
import type { FileContent } from "./read-contents";

/** What the library has under a name that `dependencies` lists. */
export type KindOfName = (name: string) => "skills" | "connections" | undefined;

type Files = Map<string, FileContent>;

const REQUIRES: { field: string; capability: string; granted: Json }[] = [
  { field: "requires_network", capability: "network", granted: ["*"] },
  { field: "requires_fs", capability: "files", granted: "write" },
  { field: "requires_admin", capability: "admin", granted: true },
];

function addNames(capabilities: JsonObject, kind: string, names: Json): void {
  capabilities[kind] = [...new Set([capabilities[kind] ?? [], names].flat())];
}

/** The packages that the skill's Python imports, by their own names and by their modules'. */
function importedPackages({ fields }: Gathered, files: Files): Map<string, string> {
  const inline = fields.get("files");
  const imports = findImports({
    files: { ...(isJsonObject(inline) && inline), ...Object.fromEntries(files) },
  });
  return new Map(
    imports.flatMap(({ module }) =>
      [normalName(module), packageOf(module)].map((name) => [name, packageOf(module)] as const),
    ),
  );
}

function readDependencies(
  gathered: Gathered,
  capabilities: JsonObject,
  kindOf: KindOfName,
  files: Files,
): void {
  const given = take(gathered, "dependencies");
  if (given === undefined) return;
  if (isJsonObject(given) && Object.keys(given).every((key) => key === "skills" || key === "connections")) {
    for (const [kind, names] of Object.entries(given)) addNames(capabilities, kind, looseList(names ?? []));
    return;
  }
  const others: Json[] = [];
  const named = { skills: [] as string[], connections: [] as string[] };
  const packages = once(() => importedPackages(gathered, files));
  for (const item of [looseList(given)].flat()) {
    const name = nameSchema.safeParse(item).data;
    if (!name) {
      others.push(item);
      continue;
    }
    const kind = kindOf(name);
    const imported = kind ? undefined : packages().get(normalName(name));
    if (imported) {
      others.push(imported);
      continue;
    }
    if (!kind) gathered.warn(`It depends on "${name}", and no skill or connection has that name.`);
    named[kind ?? "connections"].push(name);
  }
  for (const [kind, names] of Object.entries(named))
    if (names.length > 0) addNames(capabilities, kind, names);
  if (others.length === 0) return;
  // Other agents' files list packages here, such as python>=3.8.
  gathered.metadata.set("dependencies", others);
  gathered.warn(
    `These dependencies are not names of skills or connections, so they are kept as metadata: ${JSON.stringify(others)}. A skill that runs Python or scripts installs the Python packages among them.`,
  );
}

/** `requires_*` and `dependencies` add to `capabilities`, which wins where it says more exactly what is needed. */
export function readCapabilities(gathered: Gathered, kindOf: KindOfName, files: Files): void {
  const given = gathered.fields.get("capabilities") ?? {};
  // Some files list what the skill is good at under this word.
  if (!isJsonObject(given)) {
    gathered.metadata.set("capabilities", given);
    gathered.warn('"capabilities" is not an object, so it grants nothing and is only kept as metadata.');
  }
  const capabilities = isJsonObject(given) ? { ...given } : {};
  for (const { field, capability, granted } of REQUIRES) {
    const value = take(gathered, field) ?? false;
    const wanted = looseBoolean(value);
    if (wanted) capabilities[capability] ??= granted;
    else if (wanted === undefined)
      capabilities[capability] ??= capability === "network" ? looseList(value) : value;
  }
  readDependencies(gathered, capabilities, kindOf, files);
  gathered.fields.set("capabilities", capabilities);
}
