import { isJsonObject } from "@/lib/platform/json";
import { type Operation, operationSchema, type SkillDefinition, type Step } from "@/lib/skills/document";

/** The actions that go through the door, and the type of connection that each uses. */
export const CONNECTION_TYPE_FOR = {
  http: "http",
  sql: "sql",
  email: "email",
  files: "files",
  llm: "model",
  mcp: "mcp",
} as const;

export type OutsideAction = keyof typeof CONNECTION_TYPE_FOR;

export const BUILT_IN_ACTIONS = [
  "http",
  "sql",
  "email",
  "files",
  "extract",
  "llm",
  "mcp",
  "skill",
  "assert",
  "template",
] as const;

export type BuiltInAction = (typeof BUILT_IN_ACTIONS)[number];

export function isOutsideAction(action: string): action is OutsideAction {
  return Object.hasOwn(CONNECTION_TYPE_FOR, action);
}

export function isBuiltInAction(action: string): action is BuiltInAction {
  return (BUILT_IN_ACTIONS as readonly string[]).includes(action);
}

/** A fallback is another operation when it names an action, and otherwise a value to use instead. */
export function fallbackOperation(step: Step): Operation | undefined {
  if (!isJsonObject(step.fallback) || !("action" in step.fallback)) return undefined;
  return operationSchema.safeParse(step.fallback).data;
}

/** Every operation that a skill's steps can perform, with its path in the document. */
export function operationsOf(
  definition: Pick<SkillDefinition, "steps">,
): { path: string; operation: Operation }[] {
  return definition.steps.flatMap((step, index) => {
    const fallback = fallbackOperation(step);
    const own = { path: `steps.${index}`, operation: step };
    return fallback ? [own, { path: `steps.${index}.fallback`, operation: fallback }] : [own];
  });
}

export type RunKind = "steps" | "code" | "result" | "instructions";

export function runKind(definition: SkillDefinition): RunKind {
  if (definition.steps.length > 0) return "steps";
  if (typeof definition.files["main.ts"] === "string") return "code";
  return definition.result === undefined ? "instructions" : "result";
}

export function nestedSkillNames(definition: SkillDefinition): string[] {
  const named = operationsOf(definition).flatMap(({ operation: { action, params } }) =>
    action === "skill" && typeof params.name === "string" ? [params.name] : [],
  );
  return [...new Set([...named, ...(definition.capabilities.skills ?? [])])];
}

export function connectionNames(definition: SkillDefinition): string[] {
  const named = operationsOf(definition).flatMap(({ operation }) => operation.connection ?? []);
  return [...new Set([...named, ...(definition.capabilities.connections ?? [])])];
}

export function textFiles(definition: Pick<SkillDefinition, "files">): Record<string, string> {
  return Object.fromEntries(
    Object.entries(definition.files).filter(
      (entry): entry is [string, string] => typeof entry[1] === "string",
    ),
  );
}
