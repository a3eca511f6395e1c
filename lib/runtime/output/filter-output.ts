import { Failure } from "@/lib/platform/failure";
import { isJsonContainer, type Json, type JsonObject, nestsDeeperThan } from "@/lib/platform/json";
import { MAX_VALUE_DEPTH, nestsTooDeep } from "@/lib/runtime/value-limits";
import { checking } from "@/lib/skills/schemas/checking";
import { fieldSchemas, itemSchemas } from "@/lib/skills/schemas/child-schemas";
import { fittingSchemas } from "@/lib/skills/schemas/fitting-schemas";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import { admitsType, declaredBy, requiredBy, type Schema } from "@/lib/skills/schemas/schema";

/** Where the schema lists properties, removes the other fields, at any depth. Fails if that leaves nothing. */
export function filterOutput(schema: JsonObject | undefined, value: Json): Json {
  if (nestsDeeperThan(value, MAX_VALUE_DEPTH)) throw nestsTooDeep();
  if (!schema) return value;
  const filtered = checking(() => filter([normalizeSchema(schema)], value));
  if (!isEmptied(value, filtered)) return filtered;
  // The fields that it did have stay out of the message, since the schema keeps them from the model.
  throw new Failure("upstream", "output.no_listed_fields");
}

/** It held something, and all that is left is the shells of what was removed. */
function isEmptied(before: Json | undefined, after: Json): boolean {
  if (!isJsonContainer(before) || Object.keys(before).length === 0) return false;
  return Object.entries(after as JsonObject).every(([key, kept]) =>
    isEmptied((before as JsonObject)[key], kept),
  );
}

function filter(schemas: Schema[], value: Json): Json {
  if (!isJsonContainer(value) || schemas.length === 0) return value;
  const nodes = fittingSchemas(schemas, value);
  const listsFields = declaredBy(nodes).length > 0;

  // A list where one record was declared, or the reverse, must not carry unlisted fields out.
  if (Array.isArray(value)) {
    return value.map((item, index) => {
      const own = itemSchemas(nodes, index);
      return filter(own.length === 0 && listsFields ? schemas : own, item);
    });
  }
  const described =
    listsFields || admitsType(nodes, "object") ? nodes : fittingSchemas(itemSchemas(nodes, 0), value);
  return filterFields(described, value);
}

function filterFields(nodes: JsonObject[], value: JsonObject): JsonObject {
  const isOpen = declaredBy(nodes).length === 0;
  const required = requiredBy(nodes);
  const kept: [string, Json][] = [];
  for (const [key, field] of Object.entries(value)) {
    const schemas = fieldSchemas(nodes, key);
    const isKept =
      schemas.length > 0 ? schemas.some((schema) => schema !== false) : isOpen || required.includes(key);
    if (isKept) kept.push([key, filter(schemas, field)]);
  }
  return Object.fromEntries(kept);
}
