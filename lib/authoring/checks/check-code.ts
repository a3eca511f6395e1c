import type { FieldProblem } from "@/lib/platform/refusal";
import { inspectCode } from "@/lib/skills/code/inspect-code";
import { findFile } from "@/lib/skills/code/resolve-module";
import type { SkillDefinition } from "@/lib/skills/document";
import { ACTIONS, isBuiltInAction, operationsOf, runKind, textFiles } from "@/lib/skills/steps/actions";

/** Syntax errors, and every function, import and prompt template that the skill names but does not have. */
export function checkCode(definition: SkillDefinition): FieldProblem[] {
  const files = textFiles(definition);
  const shared = definition.shared_files ?? {};
  const code =
    files["main.ts"] === undefined ? { exports: [], problems: [], missing: [] } : inspectCode(files, shared);
  const exported: string[] = code.exports;
  if (code.problems.length > 0) return code.problems;

  const problems: FieldProblem[] = [...code.missing];
  if (runKind(definition) === "code" && !exported.includes("run")) {
    problems.push({
      path: "files.main.ts",
      message: 'With no steps, main.ts must export a function named "run".',
    });
  }
  for (const { path, operation } of operationsOf(definition)) {
    const { action, params } = operation;
    if (!isBuiltInAction(action) && !exported.includes(action)) {
      const message = `main.ts exports no function named "${action}". Add it, or pick one of: ${[...exported, ...ACTIONS.map(({ name }) => name)].join(", ")}.`;
      problems.push({ path: `${path}.action`, message });
    }
    const { template } = params;
    if (action === "llm" && typeof template === "string" && !findFile({ files, shared }, template)) {
      problems.push({ path: `${path}.params.template`, message: `The skill has no file "${template}".` });
    }
  }
  return problems;
}
