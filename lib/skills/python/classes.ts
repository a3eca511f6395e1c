import { resolve, type Scope } from "./project";
import type { PythonClass } from "./read-bindings";

export type ScopedClass = { definition: PythonClass; scope: Scope };

/** A class and its ancestors in the project, nearest first, and the names of those outside it. */
export function ancestryOf(start: ScopedClass): { own: ScopedClass[]; outside: string[] } {
  const own = [start];
  const outside: string[] = [];
  for (const { definition, scope } of own) {
    for (const { value } of definition.bases.filter(({ name }) => !name)) {
      const found = resolve(scope, value.kind === "index" ? value.of : value);
      if (found && "outside" in found) outside.push(found.outside.replace(/.*\./, ""));
      if (!found || !("binding" in found) || found.binding.kind !== "class") continue;
      if (!own.some((each) => each.definition === found.binding))
        own.push({ definition: found.binding, scope: found.scope });
    }
  }
  return { own, outside };
}
