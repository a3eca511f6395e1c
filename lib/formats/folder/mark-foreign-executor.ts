import type { Json } from "@/lib/platform/json";
import type { SkillDocument } from "@/lib/skills/document";
import { isBuiltInAction, runKind } from "@/lib/skills/steps/actions";
import type { Warn } from "./unreadable";
import { withoutDescribedResult } from "./without-described-result";

const FOREIGN_EXECUTORS = ["executor.py", "main.py"];

export type Marked = {
  document: SkillDocument;
  /** The file that does the skill's work in a language that Skillyard does not run. */
  foreignExecutor?: string;
};

/** A skill whose work is done in Python must not pass for one that only gives instructions. */
export function markForeignExecutor(document: SkillDocument, warn: Warn): Marked {
  const { files, steps, result, metadata } = document;
  const foreignExecutor = FOREIGN_EXECUTORS.find((path) => path in files);
  if (!foreignExecutor || "main.ts" in files) return { document };
  const plain = document.needs_executor ? document : withoutDescribedResult(document);
  if (runKind(plain) === "instructions")
    return { document: { ...plain, needs_executor: true }, foreignExecutor };

  const functions = steps.map(({ action }) => action).filter((action) => !isBuiltInAction(action));
  if (functions.length === 0) return { document };
  if (document.needs_executor) return { document, foreignExecutor };
  warn(
    `Its steps call ${functions.join(", ")}, and it has no main.ts, so the steps are only kept as metadata.`,
  );
  const kept = { ...metadata, steps: steps as Json, ...(result !== undefined && { result }) };
  const { result: _result, ...rest } = document;
  return { document: { ...rest, steps: [], metadata: kept, needs_executor: true }, foreignExecutor };
}
