import type { SkillDocument } from "@/lib/skills/document";
import { runKind } from "@/lib/skills/steps/actions";

/** For a tool that runs elsewhere, a `result` with no expression only describes the answer, and must not become it. */
export function withoutDescribedResult(document: SkillDocument): SkillDocument {
  const { result, ...rest } = document;
  if (runKind(document) !== "result" || JSON.stringify(result).includes("{{")) return document;
  return { ...rest, metadata: { ...rest.metadata, result: result ?? null } };
}
