import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { isLongNumber } from "@/lib/platform/long-number";

/** A node of a normalised schema. */
export type Schema = JsonObject | boolean;

export const SCHEMA_MAPS = new Set(["properties", "patternProperties", "dependentSchemas"]);
export const SCHEMA_LISTS = new Set(["allOf", "anyOf", "oneOf", "prefixItems"]);
export const SINGLE_SCHEMAS = new Set([
  "items",
  "contains",
  "additionalProperties",
  "unevaluatedProperties",
  "unevaluatedItems",
  "propertyNames",
  "not",
  "if",
  "then",
  "else",
]);

const targets = new WeakMap<JsonObject, Schema>();

/** Each `$ref` is linked when it is normalised, so that any node can be used without its root. */
export function linkReference(node: JsonObject, target: Schema): void {
  targets.set(node, target);
}

export function targetOf(node: JsonObject): Schema | undefined {
  return node.$ref === undefined ? undefined : targets.get(node);
}

export function isSchema(value: unknown): value is Schema {
  return typeof value === "boolean" || isJsonObject(value);
}

export function schemaList(value: Json | undefined): Schema[] {
  return Array.isArray(value) ? value.filter(isSchema) : [];
}

export function schemaEntries(value: Json | undefined): [string, Schema][] {
  return isJsonObject(value) ? (Object.entries(value) as [string, Schema][]) : [];
}

export function stringList(value: Json | undefined): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** The schemas that always hold along with `node`. */
export function conjunctsOf(node: JsonObject): Schema[] {
  const target = targetOf(node);
  return target === undefined ? schemaList(node.allOf) : [target, ...schemaList(node.allOf)];
}

export function unionsOf(node: JsonObject): Schema[][] {
  return [schemaList(node.anyOf), schemaList(node.oneOf)].filter((branches) => branches.length > 0);
}

/** Every schema that may describe the same value as `node`. */
export function alternativesOf(node: JsonObject): Schema[] {
  const dependent = schemaEntries(node.dependentSchemas).map(([, schema]) => schema);
  return [...unionsOf(node).flat(), ...[node.then, node.else].filter(isSchema), ...dependent];
}

/** `schemas` and all that `$ref`, `allOf` and `choose` lead to, each once. */
export function flatten(schemas: Schema[], choose?: (node: JsonObject) => Schema[]): JsonObject[] {
  const found = new Set(schemas.filter(isJsonObject));
  for (const node of found) {
    for (const next of conjunctsOf(node)) if (isJsonObject(next)) found.add(next);
    for (const next of choose?.(node) ?? []) if (isJsonObject(next)) found.add(next);
  }
  return [...found];
}

export function subschemasOf(node: JsonObject): Schema[] {
  return Object.entries(node).flatMap(([keyword, value]) => {
    if (SCHEMA_MAPS.has(keyword)) return schemaEntries(value).map(([, schema]) => schema);
    if (SCHEMA_LISTS.has(keyword)) return schemaList(value);
    return SINGLE_SCHEMAS.has(keyword) && isSchema(value) ? [value] : [];
  });
}

/** Makes a memoised test of whether a schema, or any below it, has a mark. */
export function searchFor(isMarked: (node: JsonObject) => boolean): (schema: Schema) => boolean {
  const answers = new WeakMap<JsonObject, boolean>();
  return (schema: Schema): boolean => {
    if (typeof schema === "boolean") return false;
    const answer = answers.get(schema) ?? flatten([schema], subschemasOf).some(isMarked);
    answers.set(schema, answer);
    return answer;
  };
}

export function typeOf(value: Json): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  if (isLongNumber(value)) return value.isWhole ? "integer" : "number";
  return Number.isInteger(value) ? "integer" : typeof value;
}

export function membersOf(node: JsonObject): Json[] | undefined {
  if (node.const !== undefined) return [node.const];
  return Array.isArray(node.enum) ? node.enum : undefined;
}

export function admitsType(nodes: JsonObject[], type: string): boolean {
  const covers = (name: string): boolean => name === type || (name === "number" && type === "integer");
  return nodes.every((node) => node.type === undefined || stringList(node.type).some(covers));
}

export function requiredBy(nodes: JsonObject[]): string[] {
  return [...new Set(nodes.flatMap((node) => stringList(node.required)))];
}

export function declaredBy(nodes: JsonObject[]): string[] {
  return [
    ...new Set(nodes.flatMap((node) => (isJsonObject(node.properties) ? Object.keys(node.properties) : []))),
  ];
}
