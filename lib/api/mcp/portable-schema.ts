import { isInKnownDialect, writtenSchema } from "@/lib/formats/tools/written-schema";
import { isJsonObject, type Json, type JsonObject, sameJson } from "@/lib/platform/json";
import { FORMAT_HINTS } from "@/lib/skills/schemas/formats";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import { SCHEMA_LISTS, SCHEMA_MAPS, SINGLE_SCHEMAS } from "@/lib/skills/schemas/schema";

/** Skillyard reads these more kindly than clients' validators do. */
const KINDER_FORMATS = new Set(["time", "url"]);

function compilesAsUnicode(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

function isPortable(keyword: string, value: Json): boolean {
  if (keyword === "format") return FORMAT_HINTS.has(String(value)) && !KINDER_FORMATS.has(String(value));
  if (keyword === "pattern") return compilesAsUnicode(String(value));
  if (keyword === "patternProperties") return Object.keys(value ?? {}).every(compilesAsUnicode);
  // Skillyard allows for rounding, as in 0.07 / 0.01, and clients do not.
  return keyword !== "multipleOf";
}

function within(keyword: string, value: Json): Json {
  const portable = (part: Json): Json => (isJsonObject(part) ? portableSchema(part) : part);
  if (SCHEMA_LISTS.has(keyword) && Array.isArray(value)) return value.map(portable);
  if (SCHEMA_MAPS.has(keyword) && isJsonObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, portable(part)]));
  }
  return SINGLE_SCHEMAS.has(keyword) ? portable(value) : value;
}

/** An inlined schema without the rules on which a client's validator and Skillyard's could disagree. */
export function portableSchema(schema: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(schema)
      .filter(([keyword, value]) => isPortable(keyword, value))
      .map(([keyword, value]) => [keyword, within(keyword, value)]),
  );
}

/** Whether a client takes every value that Skillyard does, with the schema just as it is. */
export function isPortableAsWritten(schema: JsonObject): boolean {
  const { $schema: _dialect, ...rules } = schema;
  const parts = [rules, ...Object.values(isJsonObject(rules.$defs) ? rules.$defs : {})].filter(isJsonObject);
  return (
    isInKnownDialect(schema) &&
    sameJson(writtenSchema(schema), schema) &&
    sameJson(normalizeSchema(schema), rules) &&
    parts.every((part) => sameJson(portableSchema(part), part))
  );
}
