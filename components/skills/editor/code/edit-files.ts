import { omit } from "es-toolkit";
import { withFieldRenamed } from "@/components/schema-form/json-fields";
import { mapOperations } from "@/components/skills/editor/steps/map-operations";
import { MAIN_FILE } from "@/lib/skills/code/resolve-module";
import type { SkillDocument } from "@/lib/skills/document";
import { pythonEntry } from "@/lib/skills/steps/actions";
import { type Code, hasCode, mainFileOf, PYTHON_MAIN } from "./code-file";

type Fields = Partial<SkillDocument>;

const USUAL_ENTRIES = [PYTHON_MAIN, "executor.py"];

/** A skill that no longer runs Python has no use for its lock. */
export function setEntry(entry: string | undefined): Fields {
  return entry ? { entry } : { entry: undefined, python_lock: undefined };
}

/** In a skill with no code, a new main.py or executor.py becomes it. Any other Python may be a script or a module. */
export function setFiles(draft: Code, files: Code["files"]): Fields {
  const isNew = (path: string): boolean => typeof files[path] === "string" && !(path in draft.files);
  const entry = hasCode({ ...draft, files }) ? undefined : USUAL_ENTRIES.find(isNew);
  return { files, ...(entry && { entry }) };
}

/** The file that reading the skill would take for its Python. */
export function usualEntry(files: Code["files"]): string | undefined {
  return MAIN_FILE in files ? undefined : USUAL_ENTRIES.find((path) => typeof files[path] === "string");
}

export function removeFile(draft: Code, path: string): Fields {
  const files = omit(draft.files, [path]);
  return { files, ...(mainFileOf(draft) === path && setEntry(usualEntry(files))) };
}

/** The entry follows the file, and so does a step that uses it as its prompt. */
export function renameFile(draft: SkillDocument, from: string, to: string): Fields {
  const isEntry = pythonEntry(draft)?.file === from;
  return {
    ...setFiles(draft, withFieldRenamed(draft.files, from, to)),
    ...(isEntry && setEntry(to.endsWith(".py") ? to + draft.entry?.slice(from.length) : undefined)),
    steps: draft.steps.map((step) =>
      mapOperations(step, ({ action, params }) =>
        action === "llm" && (params.template === from || params.template === `./${from}`)
          ? { ...params, template: to }
          : params,
      ),
    ),
  };
}
