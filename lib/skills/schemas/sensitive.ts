import type { JsonObject } from "@/lib/platform/json";
import { normalizeSchema } from "./normalize-schema";
import { searchFor } from "./schema";

type Schemas = { input_schema?: JsonObject; output_schema?: JsonObject };

export function isSensitive(node: JsonObject): boolean {
  return node["x-sensitive"] === true || node["x-sensitive"] === "true";
}

export const hasSensitivePart = searchFor(isSensitive);

export function holdsSensitive(schema: JsonObject | undefined): boolean {
  return schema !== undefined && hasSensitivePart(normalizeSchema(schema));
}

export function hasSensitiveField({ input_schema, output_schema }: Schemas): boolean {
  return holdsSensitive(input_schema) || holdsSensitive(output_schema);
}
