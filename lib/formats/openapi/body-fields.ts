import type { Json, JsonObject } from "@/lib/platform/json";
import { stringList } from "@/lib/skills/schemas/schema";
import type { SchemaCopier } from "./copy-schemas";
import { objectIn, objectsIn } from "./loose";

const MAX_PARTS = 200;
const RULES_OF_THE_WHOLE = [
  "anyOf",
  "oneOf",
  "not",
  "if",
  "patternProperties",
  "additionalProperties",
  "minProperties",
];

export type BodyFields = {
  /** The schemas that each field must meet. */
  fields: Map<string, Json[]>;
  required: Set<string>;
  /** The body is an object that these fields describe in full. */
  isComplete: boolean;
};

/** The fields that may be sent, gathered through references and `allOf`. */
export function bodyFields(schema: JsonObject, schemas: SchemaCopier): BodyFields {
  const parts = [schemas.follow(schema)];
  for (const part of parts) {
    if (parts.length < MAX_PARTS)
      parts.push(
        ...objectsIn(part.allOf)
          .slice(0, MAX_PARTS)
          .map((each) => schemas.follow(each)),
      );
  }
  const fields = new Map<string, Json[]>();
  for (const [name, field] of parts.flatMap((part) => Object.entries(objectIn(part.properties))))
    fields.set(name, [...(fields.get(name) ?? []), field]);
  const required = new Set(parts.flatMap((part) => stringList(part.required)));
  for (const [name, each] of fields) {
    if (!each.some((field) => schemas.isReadOnly(field))) continue;
    fields.delete(name);
    required.delete(name);
  }
  const isPlain = (part: JsonObject): boolean =>
    (part.type ?? "object") === "object" && !RULES_OF_THE_WHOLE.some((keyword) => part[keyword]);
  const isComplete =
    fields.size > 0 &&
    parts.length < MAX_PARTS &&
    parts.every(isPlain) &&
    [...required].every((name) => fields.has(name));
  return { fields, required, isComplete };
}
