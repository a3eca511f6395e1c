import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { mapValues, once } from "es-toolkit";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";

const drafts = once(() => [new Ajv2020(), new Ajv()]);

/** Skillyard also reads spellings of its own, such as `"type": "str"`, which a client would not. */
function isJsonSchema({ $schema: _draft, ...schema }: JsonObject): boolean {
  return drafts().some((draft) => draft.validateSchema(schema));
}

function asObject(schema: Json): Json {
  if (typeof schema !== "boolean") return schema;
  return schema ? {} : { not: {} };
}

/**
 * An input schema as its author wrote it, or undefined where that is no JSON Schema. MCP asks that the root says
 * `"type": "object"` and that its fields' schemas are objects, and a client refuses the whole list otherwise.
 */
export function writtenSchema(schema: JsonObject): JsonObject | undefined {
  if (!isJsonSchema(schema)) return undefined;
  const { properties } = schema;
  return {
    ...schema,
    type: "object",
    ...(isJsonObject(properties) && { properties: mapValues(properties, asObject) }),
  };
}

const DIALECTS = [
  /^https:\/\/json-schema\.org\/draft\/2020-12\/schema#?$/,
  /^http:\/\/json-schema\.org\/draft-07\/schema#?$/,
];

/** Whether it is valid in the dialect that it names, and that is one which clients know. */
export function isInKnownDialect({ $schema: named, ...schema }: JsonObject): boolean {
  const index = named === undefined ? 0 : DIALECTS.findIndex((dialect) => dialect.test(String(named)));
  return drafts()[index]?.validateSchema(schema) === true;
}
