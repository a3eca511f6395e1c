import { looseBoolean } from "@/lib/formats/folder/loose-values";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";

// Published documents often break the specification in places that no request depends on.

export function objectIn(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function objectsIn(value: Json | undefined): JsonObject[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

export function textIn(value: Json | undefined): string {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}

/** Also `"true"`, and YAML 1.1's `yes` and `no`. */
export function flagIn(value: Json | undefined): boolean | undefined {
  return looseBoolean(value ?? null);
}
