// The counterpart of python/_skillyard/guest/shapes.py, which decides when the code runs.
import { uniqBy } from "es-toolkit";
import { ancestryOf, type ScopedClass } from "./classes";
import { maybeConstant } from "./constant";
import { argumentOf, type Expression, lastName } from "./expression";
import { moduleAt, outsideName, reachedFiles, resolve, type Scope } from "./project";
import type { PythonFunction } from "./read-bindings";

/** What `run` stands for. A class has no `work` when it lacks a method to call. */
export type Target = {
  shape: "run" | "class" | "decorated";
  name: string;
  /** The skill that it says it is. Null where that is computed. */
  skill?: string | null;
  work?: { definition: PythonFunction; scope: Scope };
};

const calleeOf = (decorator: Expression): Expression =>
  decorator.kind === "call" ? decorator.callee : decorator;
const fold = (name?: string | null): string | undefined => name?.replaceAll("-", "_").toLowerCase();
const textOrNull = (value: unknown): string | null => (typeof value === "string" ? value : null);

/** The function's `@skill`, under whatever name that was imported. */
export function skillDecorator(scope: Scope, { decorators }: PythonFunction): Expression | undefined {
  return decorators.find((each) => /^(registry|skillyard)\.skill$/.test(outsideName(scope, calleeOf(each))));
}

function classTarget(name: string, start: ScopedClass): Target | undefined {
  const { own, outside } = ancestryOf(start);
  const members = own.flatMap(({ definition, scope }) =>
    [...definition.members.values()].map((member) => ({ member, scope })),
  );
  const methods = members.flatMap(({ member, scope }) =>
    member.kind === "function" ? { definition: member, scope } : [],
  );
  const marked = methods.filter(({ definition }) =>
    definition.decorators.some((each) => lastName(calleeOf(each)) === "skill_method"),
  );
  const work =
    methods.find(({ definition }) => definition.name === "execute") ??
    (marked.length === 1 ? marked[0] : undefined);
  // A base class from `_shared` or a package may itself be a `BaseSkill`.
  if (!outside.some((base) => base.endsWith("Skill"))) return undefined;
  const [skill] = members.flatMap(({ member, scope }) =>
    member.kind === "variable" && member.name === "name"
      ? textOrNull(maybeConstant(scope, member.initial))
      : [],
  );
  return { shape: "class", name, skill, work };
}

/** Undefined unless the name plainly stands for a function or a skill's class. */
export function targetNamed(from: Scope, name: string): Target | undefined {
  const found = resolve(from, { kind: "name", line: 1, name });
  if (found && "outside" in found)
    return /^\.*_shared\./.test(found.outside) ? { shape: "run", name } : undefined;
  if (!found || !("binding" in found)) return undefined;
  const { binding, scope } = found;
  if (binding.kind === "class") return classTarget(name, { definition: binding, scope });
  if (binding.kind === "variable")
    return binding.initial?.kind === "lambda" ? { shape: "run", name } : undefined;
  const decorator = skillDecorator(scope, binding);
  const work = { definition: binding, scope };
  if (!decorator) return { shape: "run", name, work };
  const given = decorator.kind === "call" && argumentOf(decorator, "name", 0);
  return {
    shape: "decorated",
    name,
    skill: given ? textOrNull(maybeConstant(scope, given)) : binding.name,
    work,
  };
}

/** The functions and skills' classes that a file has, its own or from the project's other files. */
export function targetsOf(scope: Scope): Target[] {
  const takesAll = moduleAt(scope).imports.some(({ member }) => member === "*");
  const paths = takesAll ? reachedFiles(scope.project) : [scope.path];
  const names = paths.flatMap((path) => [...moduleAt({ ...scope, path }).bindings.keys()]);
  return [...new Set(names)].flatMap((name) => targetNamed(scope, name) ?? []);
}

/** What runs for a skill that has no steps, and whose entry names only a file. */
export function findTarget(scope: Scope, skill: string): Target | undefined {
  const marked = uniqBy(
    targetsOf(scope).filter(({ shape }) => shape !== "run"),
    ({ work, skill: named }) => `${named} ${work?.scope.path} ${work?.definition.line}`,
  );
  const own = marked.filter(({ name }) => moduleAt(scope).bindings.get(name)?.kind !== "import");
  const [only, other] = own.length > 0 ? own : marked.filter(({ shape }) => shape === "class");
  const run =
    targetNamed(scope, "run") ??
    (moduleAt(scope).bindings.get("run")?.kind === "variable"
      ? { shape: "run" as const, name: "run" }
      : undefined);
  return marked.find((target) => fold(target.skill) === fold(skill)) ?? run ?? (other ? undefined : only);
}
