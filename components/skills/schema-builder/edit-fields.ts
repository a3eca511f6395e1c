import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { stringList } from "@/lib/skills/schemas/schema";
import { withKeyword } from "./kinds";

export type SchemaField = { name: string; schema: Json; required: boolean };

export function fieldsOf(node: JsonObject): SchemaField[] {
  const required = new Set(stringList(node.required));
  return Object.entries(isJsonObject(node.properties) ? node.properties : {}).map(([name, schema]) => ({
    name,
    schema,
    // Draft 3 marks the field itself.
    required: required.has(name) || (isJsonObject(schema) && schema.required === true),
  }));
}

/** The object with these fields. Names that it requires without describing them stay required. */
export function withFields(node: JsonObject, fields: SchemaField[]): JsonObject {
  const described = new Set([...fieldsOf(node), ...fields].map(({ name }) => name));
  const wanted = new Set(fields.filter((field) => field.required).map(({ name }) => name));
  const kept = stringList(node.required).filter((name) => wanted.has(name) || !described.has(name));
  const required = [...new Set([...kept, ...wanted])];
  const properties = Object.fromEntries(
    fields.map(({ name, schema }) => [
      name,
      isJsonObject(schema) && schema.required === true ? withKeyword(schema, "required", undefined) : schema,
    ]),
  );
  return withKeyword({ ...node, properties }, "required", required.length > 0 ? required : undefined);
}

export function unusedName(fields: SchemaField[]): string {
  const taken = new Set(fields.map(({ name }) => name));
  let number = fields.length + 1;
  while (taken.has(`field_${number}`)) number += 1;
  return `field_${number}`;
}
