import type { Target } from "@/lib/runtime/open-call";
import { definitionSchema, type SkillDocumentInput } from "@/lib/skills/document";

export type ToolCall = { name: string; arguments: unknown };

export function builtIn(
  document: SkillDocumentInput,
  run: NonNullable<Target["builtIn"]>,
  traits?: Pick<Target, "takesAnything">,
): Target {
  return { version: "built-in", definition: definitionSchema.parse(document), builtIn: run, ...traits };
}
