import { sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import { inspectCode } from "@/lib/skills/code/inspect-code";
import { findFile } from "@/lib/skills/code/resolve-module";
import type { SkillDefinition } from "@/lib/skills/document";
import { ACTIONS, isBuiltInAction, operationsOf, runKind, textFiles } from "@/lib/skills/steps/actions";

/** Syntax errors, and every function, import and prompt template that the skill names but does not have. */
export function checkCode(definition: SkillDefinition): FieldProblem[] {
  if (definition.entry) return [];
  const files = textFiles(definition);
  const shared = definition.shared_files ?? {};
  const code =
    files["main.ts"] === undefined ? { exports: [], problems: [], missing: [] } : inspectCode(files, shared);
  const exported: string[] = code.exports;
  if (code.problems.length > 0) return code.problems;

  const problems: FieldProblem[] = [...code.missing];
  if (runKind(definition) === "code" && !exported.includes("run")) {
    problems.push(sayAt("files.main.ts", "code.no_run"));
  }
  for (const { path, operation } of operationsOf(definition)) {
    const { action, params } = operation;
    if (!isBuiltInAction(action) && !exported.includes(action)) {
      problems.push(
        sayAt(`${path}.action`, "code.no_such_function", {
          action,
          known: [...exported, ...ACTIONS.map(({ name }) => name)],
        }),
      );
    }
    const { template } = params;
    if (action === "llm" && typeof template === "string" && !findFile({ files, shared }, template)) {
      problems.push(sayAt(`${path}.params.template`, "step.no_such_template", { template }));
    }
  }
  return problems;
}
