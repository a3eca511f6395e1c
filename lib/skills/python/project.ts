import { posix } from "node:path";
import { mapKeys } from "es-toolkit";
import { argumentOf, type Expression, lastName } from "./expression";
import type { Binding, ModuleName } from "./read-bindings";
import { type PythonModule, readModule } from "./read-module";

/** A skill's text files by path, with the shared ones under `_shared/`, and the file that a call loads. */
export type Project = { files: Record<string, string>; entry: string };

/** The file in which names are looked up. */
export type Scope = { project: Project; path: string };

/** What a name leads to: a definition or a module of the project, or the dotted name of something outside it. */
export type Found =
  | { binding: Exclude<Binding, { kind: "import" }>; scope: Scope }
  | { module: ModuleName; scope: Scope }
  | { outside: string };

export const SHARED_PACKAGE = "_shared/";

/** Skillyard's own come before a skill's copies of them. */
const SUPPLIED = ["skillyard", "skill_framework", "registry"];
const MAX_HOPS = 12;

export function projectOf(
  entry: string,
  files: Record<string, string>,
  shared: Record<string, string> = {},
): Project {
  return { entry, files: { ...mapKeys(shared, (_text, path) => SHARED_PACKAGE + path), ...files } };
}

export function moduleAt({ project: { files }, path }: Scope): PythonModule {
  return readModule(Object.hasOwn(files, path) ? (files[path] as string) : "");
}

/** The files that importing a module runs: its packages' `__init__.py`, and `own`. */
function filesOf({ project, path }: Scope, { dots, parts }: ModuleName): { all: string[]; own?: string } {
  if (dots === 0 && SUPPLIED.includes(parts[0] ?? "")) return { all: [] };
  const bases = dots > 0 ? [posix.join(path, "../".repeat(dots))] : [posix.dirname(project.entry), "."];
  for (const base of bases) {
    const steps = Array.from({ length: parts.length + 1 }, (_, count) => {
      if (count === 0 && dots === 0) return undefined;
      const stem = posix.join(base, ...parts.slice(0, count)).replace(/^\.\.\/(?=_shared\b)/, "");
      return [posix.join(stem, "__init__.py"), `${stem}.py`].find((file) =>
        Object.hasOwn(project.files, file),
      );
    });
    const all = steps.filter((file) => file !== undefined);
    if (all.length > 0) return { all, own: steps.at(-1) };
  }
  return { all: [] };
}

const inside = ({ dots, parts }: ModuleName, name: string): ModuleName => ({ dots, parts: [...parts, name] });

function importedBy(scope: Scope): ModuleName[] {
  const { imports, calls } = moduleAt(scope);
  const named = calls.flatMap((call) => {
    const name = /^(import_module|__import__)$/.test(lastName(call.callee)) && argumentOf(call, "name", 0);
    const [, dots, rest] = (name && name.kind === "value" && /^(\.*)(.+)/.exec(String(name.value))) || [];
    return rest ? { dots: dots?.length ?? 0, parts: rest.split(".") } : [];
  });
  const stated = imports.flatMap(({ module, member }) => {
    if (member !== "*") return member ? inside(module, member) : module;
    // A package's `__all__` may name its modules.
    const { own } = filesOf(scope, module);
    const listed = own?.endsWith("__init__.py") ? moduleAt({ ...scope, path: own }).texts : [];
    return [module, ...listed.filter((text) => /^\w+$/.test(text)).map((name) => inside(module, name))];
  });
  return [...stated, ...named];
}

/** The entry, and each file of the project that it imports, however indirectly. */
export function reachedFiles(project: Project): string[] {
  const reached = new Set(Object.hasOwn(project.files, project.entry) ? [project.entry] : []);
  for (const path of reached)
    for (const module of importedBy({ project, path }))
      for (const file of filesOf({ project, path }, module).all) reached.add(file);
  return [...reached];
}

function memberOf(scope: Scope, module: ModuleName, name: string, seen: Set<string>): Found {
  const { own } = filesOf(scope, module);
  const found = own ? lookUp({ ...scope, path: own }, name, seen) : undefined;
  if (found) return found;
  const inner = inside(module, name);
  return filesOf(scope, inner).own
    ? { module: inner, scope }
    : { outside: ".".repeat(module.dots) + inner.parts.join(".") };
}

/** Undefined for a name that the file does not bind, such as a built-in one. */
export function lookUp(scope: Scope, name: string, seen = new Set<string>()): Found | undefined {
  const key = `${scope.path}:${name}`;
  if (seen.has(key)) return undefined;
  seen.add(key);
  const { bindings, imports } = moduleAt(scope);
  const binding = bindings.get(name);
  if (binding?.kind === "import")
    return binding.member
      ? memberOf(scope, binding.module, binding.member, seen)
      : { module: binding.module, scope };
  if (binding) return { binding, scope };
  for (const { module } of imports.filter(({ member }) => member === "*")) {
    const from = module.parts.join(".");
    if (SUPPLIED.includes(from) && /^(skill|BaseSkill)$/.test(name)) return { outside: `${from}.${name}` };
    const { own } = filesOf(scope, module);
    const found = own && lookUp({ ...scope, path: own }, name, seen);
    if (found) return found;
  }
  return undefined;
}

/** Follows a name or a dotted name through imports, and through variables that only rename it. */
export function resolve(scope: Scope, expression: Expression, hops = 0): Found | undefined {
  if (hops > MAX_HOPS) return undefined;
  let found: Found | undefined;
  if (expression.kind === "name") found = lookUp(scope, expression.name) ?? { outside: expression.name };
  if (expression.kind === "member") {
    const owner = resolve(scope, expression.of, hops + 1);
    if (!owner) return undefined;
    if ("outside" in owner) return { outside: `${owner.outside}.${expression.name}` };
    if ("module" in owner) found = memberOf(owner.scope, owner.module, expression.name, new Set());
    else if (owner.binding.kind === "class") {
      const binding = owner.binding.members.get(expression.name);
      if (binding && binding.kind !== "import") found = { binding, scope: owner.scope };
    }
  }
  if (!found || !("binding" in found) || found.binding.kind !== "variable") return found;
  const { initial, isUnsure } = found.binding;
  return (initial && !isUnsure && resolve(found.scope, initial, hops + 1)) || found;
}

/** Such as `typing.Optional`, or `str`. Empty for what the project defines. */
export function outsideName(scope: Scope, expression: Expression): string {
  const found = resolve(scope, expression);
  return found && "outside" in found ? found.outside : "";
}

/** The same without its module. */
export function shortName(scope: Scope, expression: Expression): string {
  return outsideName(scope, expression).replace(/.*\./, "");
}
