import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { stringList } from "@/lib/skills/schemas/schema";
import { splitName } from "./words";

export const MAX_PARAMETERS = 100;

export type Parameter = { name: string; description: string; values: string[] };

/** The kinds of value whose absence from a request can be told by looking. */
const VALUE_SIGNS = {
  email: /\S@\S/,
  url: /:\/\/|[\p{L}\d]\.[a-z]{2}/iu,
  number:
    /\p{N}|[一二两三四五六七八九十百千万半]|\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|dozen|half)\b/iu,
} as const;

export type ValueKind = keyof typeof VALUE_SIGNS;

export type RequiredValue = { name: string; kind: ValueKind };

export function valueKindsIn(text: string): ValueKind[] {
  return (Object.keys(VALUE_SIGNS) as ValueKind[]).filter((kind) => VALUE_SIGNS[kind].test(text));
}

function fieldsOf(node: JsonObject): [string, JsonObject][] {
  const fields = isJsonObject(node.properties) ? Object.entries(node.properties) : [];
  return fields.map(([name, field]) => [name, isJsonObject(field) ? field : {}]);
}

function innerSchemas({ items, allOf, anyOf, oneOf, $defs }: JsonObject): JsonObject[] {
  const defined = isJsonObject($defs) ? Object.values($defs) : [];
  return ([items, allOf, anyOf, oneOf, defined] as Json[]).flat().filter(isJsonObject);
}

/** A schema's fields, nested ones included, the outermost first. */
export function parametersOf(schema: JsonObject): Parameter[] {
  const parameters: Parameter[] = [];
  const nodes = [schema];
  for (const node of nodes) {
    for (const inner of innerSchemas(node)) nodes.push(inner);
    for (const [name, field] of fieldsOf(node)) {
      if (parameters.length === MAX_PARAMETERS) return parameters;
      const values = stringList(field.enum ?? (isJsonObject(field.items) ? field.items.enum : undefined));
      parameters.push({ name, description: stringList(field.description).join(" "), values });
      nodes.push(field);
    }
  }
  return parameters;
}

function kindOf(name: string, field: JsonObject): ValueKind | undefined {
  const words = splitName(name).toLowerCase();
  if (field.default !== undefined || field.enum || field.const !== undefined) return undefined;
  if (field.format === "email" || /\bemail( address)?$/.test(words)) return "email";
  if (field.format === "uri" || /\bur[li]$/.test(words)) return "url";
  if (field.type === "number" || field.type === "integer" || /\b(id|number)$/.test(words)) return "number";
  return undefined;
}

export function requiredValues(schema: JsonObject): RequiredValue[] {
  const required = new Set(stringList(schema.required));
  return fieldsOf(schema).flatMap(([name, field]) => {
    const kind = required.has(name) && kindOf(name, field);
    return kind ? [{ name, kind }] : [];
  });
}
