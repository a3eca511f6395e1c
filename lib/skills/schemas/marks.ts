import type { JsonObject } from "@/lib/platform/json";
import { normalizeSchema } from "./normalize-schema";
import { searchFor } from "./schema";

type Schemas = { input_schema?: JsonObject; output_schema?: JsonObject };

export function isMarked(node: JsonObject): boolean {
  return node["x-sensitive"] === true || node["x-sensitive"] === "true";
}

export const hasMarks = searchFor(isMarked);

export function marksSensitive(schema: JsonObject | undefined): boolean {
  return schema !== undefined && hasMarks(normalizeSchema(schema));
}

export function hasMarkedField({ input_schema, output_schema }: Schemas): boolean {
  return marksSensitive(input_schema) || marksSensitive(output_schema);
}
