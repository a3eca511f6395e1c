import { writeJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { type Expression, isTemplate, parseTemplate } from "@/lib/skills/templates/parse-template";
import type { Resolve } from "./resolve-expressions";

export const MAX_RENDERED_CHARACTERS = 20_000_000;

/**
 * Makes a value safe for where it lands. `added` is the text rendered since it was last called, so one that
 * follows the text is made anew for each template. Reading all the text each time would take quadratic time.
 */
export type Escape = (value: Json | undefined, added: string, expression: Expression) => string;

export function grewTooLarge(): Failure {
  const limit = `${MAX_RENDERED_CHARACTERS / 1e6} million characters`;
  return new Failure("limit", "template.too_large", { limit });
}

export function asText(value: Json | undefined): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : writeJson(value);
}

/** Values are never read as templates themselves, so a user's `{{ … }}` stays text. */
export function renderText(text: string, resolve: Resolve, escapeValue: Escape = asText): string {
  let rendered = "";
  let added = "";
  for (const part of parseTemplate(text)) {
    const piece = typeof part === "string" ? part : escapeValue(resolve(part), added, part);
    added = typeof part === "string" ? added + piece : piece;
    rendered += piece;
    if (rendered.length > MAX_RENDERED_CHARACTERS) throw grewTooLarge();
  }
  return rendered;
}

/** A string that is one expression keeps the value's type. A field with no value is left out. */
export function render(template: Json, resolve: Resolve, escapeValue?: Escape): Json | undefined {
  if (Array.isArray(template)) return template.map((item) => render(item, resolve) ?? null);
  if (isJsonObject(template)) return renderFields(template, (value) => render(value, resolve));
  if (typeof template !== "string" || !isTemplate(template)) return template;
  const parts = parseTemplate(template);
  const only = parts.length === 1 ? parts[0] : undefined;
  return typeof only === "object" ? resolve(only) : renderText(template, resolve, escapeValue);
}

export function renderFields(
  fields: JsonObject,
  renderOne: (value: Json, key: string) => Json | undefined,
): JsonObject {
  const rendered: [string, Json][] = [];
  for (const [key, template] of Object.entries(fields)) {
    const value = renderOne(template, key);
    if (value !== undefined) rendered.push([key, value]);
  }
  return Object.fromEntries(rendered);
}
