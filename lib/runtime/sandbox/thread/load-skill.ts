import type { QuickJSHandle } from "quickjs-emscripten";
import { messageOf } from "@/lib/platform/failure";
import { callExport } from "@/lib/runtime/sandbox/guest/call-export";
import { followAnswers } from "@/lib/runtime/sandbox/guest/follow-answers";
import type { Job } from "@/lib/runtime/sandbox/protocol";
import { compileModule } from "@/lib/skills/code/compile-module";
import { explainUnresolved, findFile, MAIN_FILE, resolveModule } from "@/lib/skills/code/resolve-module";
import { type Guest, OWN_FILE } from "./guest";

const UNRESOLVED = "/unresolved/";

/** The guest function that imports main.ts and calls the job's export. */
export function loadSkill(guest: Guest, job: Extract<Job, { type: "code" }>): QuickJSHandle {
  const { sources, exportName, argumentJson, contextJson, actions = [] } = job;

  // An error thrown while resolving is lost, so it travels in the name and is thrown by the loader.
  function resolve(importer: string, specifier: string): string {
    const file = resolveModule(sources, importer, specifier);
    const where = importer === OWN_FILE ? "" : `${importer}: `;
    return file?.name ?? `${UNRESOLVED}${where}${explainUnresolved(specifier).message}`;
  }

  function load(name: string): string | { error: Error } {
    const file = name.startsWith(UNRESOLVED) ? undefined : findFile(sources, name);
    if (!file) return { error: new Error(name.replace(UNRESOLVED, "")) };
    try {
      return compileModule(file);
    } catch (error) {
      return { error: new SyntaxError(`${name}: ${messageOf(error)}`) };
    }
  }

  guest.vm.runtime.setModuleLoader(load, resolve);
  const bind = guest.load(
    `(...args) => (runtime) => (${callExport})(runtime, (${followAnswers})(runtime.call), () => import("./${MAIN_FILE}"), ...args)`,
  );
  return guest.call(bind, exportName, argumentJson, contextJson, actions.join());
}
