import { isJsonObject, type Json } from "@/lib/platform/json";
import { type Message, say } from "@/lib/platform/message";
import { type Expression, isTemplate, parseTemplate, TemplateError } from "./parse-template";

export type FoundTemplate = { path: string; expressions: Expression[]; error?: Message };

/** Every string under `value` that holds an expression, with its dotted path. */
export function findTemplates(value: Json | undefined, path: string): FoundTemplate[] {
  if (Array.isArray(value) || isJsonObject(value)) {
    return Object.entries(value).flatMap(([key, item]) => findTemplates(item, `${path}.${key}`));
  }
  if (typeof value !== "string" || !isTemplate(value)) return [];
  try {
    return [{ path, expressions: parseTemplate(value).filter((part) => typeof part !== "string") }];
  } catch (error) {
    if (error instanceof TemplateError) return [{ path, expressions: [], error: say(error) }];
    throw error;
  }
}
