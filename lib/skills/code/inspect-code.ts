import { messageOf } from "@/lib/platform/failure";
import { inWords, type Message, say } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { compileModule } from "./compile-module";
import { findDeletes } from "./find-deletes";
import { type Import, outlineModule } from "./outline-module";
import { parseCode } from "./parse-code";
import {
  explainUnresolved,
  findFile,
  MAIN_FILE,
  resolveModule,
  type SourceFile,
  type Sources,
} from "./resolve-module";
import { SourceError } from "./source-error";

export type CodeInspection = {
  /** What main.ts exports. Its default export is listed as `run`. */
  exports: string[];
  /** Syntax errors, in main.ts and whatever it reaches. */
  problems: FieldProblem[];
  /** Imports of a file, or of a name in a file, that is not there. */
  missing: FieldProblem[];
};

type Module = {
  exports: string[];
  imports: (Import & { target: string | undefined })[];
  deletes?: number[];
  error?: Omit<FieldProblem, "path">;
};

function whyUnreadable(error: unknown): Module["error"] {
  if (error instanceof SourceError)
    return { code: "code.syntax", message: error.message, line: error.line, column: error.column };
  return error instanceof RangeError
    ? say("code.too_deep")
    : say("code.unreadable", { text: messageOf(error) });
}

function readModules(sources: Sources, main: SourceFile): Map<string, Module> {
  const modules = new Map<string, Module>();
  const reached = new Map([[main.name, main]]);
  for (const [name, file] of reached) {
    try {
      const program = parseCode(file.text, compileModule(file), { sourceType: "module" });
      const outline = outlineModule(program);
      const imports = outline.imports.map((entry) => {
        const target = resolveModule(sources, name, entry.specifier);
        if (target) reached.set(target.name, target);
        return { ...entry, target: target?.name };
      });
      modules.set(name, { exports: outline.exports, imports, deletes: findDeletes(program) });
    } catch (error) {
      modules.set(name, { exports: [], imports: [], error: whyUnreadable(error) });
    }
  }
  return modules;
}

/** `complete` is false when a broken or absent file may hide more names. */
function exportsOf(modules: Map<string, Module>, start: string): { names: Set<string>; complete: boolean } {
  const names = new Set<string>();
  const reached = new Set<string | undefined>([start]);
  let complete = true;
  for (const name of reached) {
    const module = name === undefined ? undefined : modules.get(name);
    if (!module || module.error) complete = false;
    for (const exported of module?.exports ?? [])
      if (name === start || exported !== "default") names.add(exported);
    for (const { target, passesAllOn } of module?.imports ?? []) if (passesAllOn) reached.add(target);
  }
  return { names, complete };
}

function explainMissing(modules: Map<string, Module>, entry: Module["imports"][number]): Message[] {
  if (entry.target === undefined) return [explainUnresolved(entry.specifier)];
  if (entry.names.length === 0) return [];
  const { names, complete } = exportsOf(modules, entry.target);
  return entry.names
    .filter((name) => complete && !names.has(name))
    .map((name) => say("code.no_such_export", { specifier: entry.specifier, name }));
}

function pathOf(module: string): string {
  return `files.${module.replace(/^\.\.\//, "")}`;
}

/** Where main.ts, or a file that it reaches, plainly deletes. */
export function visibleDeletes(sources: Sources): { path: string; line: number }[] {
  const main = findFile(sources, MAIN_FILE);
  return [...(main ? readModules(sources, main) : [])].flatMap(([name, { deletes = [] }]) =>
    deletes.map((line) => ({ path: pathOf(name), line })),
  );
}

/** Reads a skill's code without running it. */
export function inspectCode(files: Record<string, string>, shared: Record<string, string>): CodeInspection {
  const inspection: CodeInspection = { exports: [], problems: [], missing: [] };
  const main = findFile({ files, shared }, MAIN_FILE);
  if (!main) return inspection;

  const modules = readModules({ files, shared }, main);
  for (const [name, { error, imports }] of modules) {
    const path = pathOf(name);
    if (error) inspection.problems.push({ path, ...error });
    for (const entry of imports) {
      for (const reason of explainMissing(modules, entry)) {
        inspection.missing.push({
          path,
          line: entry.line,
          code: reason.code,
          message: inWords("code.at_line", { line: entry.line, reason }),
        });
      }
    }
  }
  const { names } = exportsOf(modules, MAIN_FILE);
  if (names.delete("default")) names.add("run");
  return { ...inspection, exports: [...names] };
}
