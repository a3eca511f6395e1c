import { z } from "zod";
import { isJsonObject } from "@/lib/platform/json";

export type FieldPath = string[];

/** One path for each column. An object with fixed fields spreads over several. */
export function fieldPaths(schema: z.core.$ZodType): FieldPath[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return fieldPaths(schema.unwrap());
  if (!(schema instanceof z.ZodObject)) return [[]];
  return Object.entries(schema.shape).flatMap(([name, field]) =>
    fieldPaths(field).map((path) => [name, ...path]),
  );
}

export function valueAt(item: unknown, path: FieldPath): unknown {
  return path.reduce((value, name) => (isJsonObject(value) ? value[name] : undefined), item);
}
