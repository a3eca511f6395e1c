import { z } from "zod";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { fieldsOf, withFields } from "./edit-fields";
import { kindOf } from "./kinds";

const FORMATS = Object.entries({
  date: z.iso.date(),
  "date-time": z.iso.datetime({ offset: true }).regex(/T\d\d:\d\d:\d\d/),
  email: z.email(),
  uuid: z.uuid(),
  url: z.httpUrl().regex(/^\S+$/),
});

function fieldSchemas(objects: JsonObject[]): JsonObject {
  const samples = new Map<string, Json[]>();
  for (const [name, value] of objects.flatMap((object) => Object.entries(object))) {
    if (!samples.has(name)) samples.set(name, []);
    samples.get(name)?.push(value);
  }
  return Object.fromEntries([...samples].map(([name, values]) => [name, inferSchema(values)]));
}

/** A schema that all the samples fit. It claims little: a whole number may be a price, and nothing is required. */
export function inferSchema(samples: Json[]): JsonObject {
  const values = samples.filter((sample) => sample !== null);
  const [kind, ...others] = new Set(values.map((value) => (Array.isArray(value) ? "array" : typeof value)));
  if (!kind || others.length > 0) return {};
  const type = values.length < samples.length ? [kind, "null"] : kind;
  if (kind === "object") return { type, properties: fieldSchemas(values.filter(isJsonObject)) };
  if (kind === "array") return { type, items: inferSchema((values as Json[][]).flat()) };
  const [format] = FORMATS.find(([, rule]) => values.every((value) => rule.safeParse(value).success)) ?? [];
  return format ? { type, format } : { type };
}

/** Adds what `inferred` has and `schema` lacks. Nothing already written is changed. */
export function extendSchema(schema: Json, inferred: Json): Json {
  if (!isJsonObject(schema) || !isJsonObject(inferred)) return schema;
  const kind = kindOf(schema);
  if (kind === "any") return { ...inferred, ...schema };
  if (kind !== kindOf(inferred)) return schema;
  if (kind === "array") return { ...schema, items: extendSchema(schema.items ?? {}, inferred.items ?? {}) };
  if (kind !== "object") return schema;
  const fields = new Map(fieldsOf(schema).map((field) => [field.name, field]));
  for (const found of fieldsOf(inferred)) {
    const known = fields.get(found.name);
    fields.set(found.name, known ? { ...known, schema: extendSchema(known.schema, found.schema) } : found);
  }
  return withFields(schema, [...fields.values()]);
}
