import type { Json, JsonObject } from "@/lib/platform/json";
import { itemSchemas } from "@/lib/skills/schemas/child-schemas";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import {
  alternativesOf,
  flatten,
  type Schema,
  schemaEntries,
  subschemasOf,
} from "@/lib/skills/schemas/schema";
import { isMarked, marksSensitive } from "./mask-sensitive";

function holdsMarked(field: Schema): boolean {
  return flatten([field], (node) => [...alternativesOf(node), ...itemSchemas([node], 0)]).some(isMarked);
}

function* entriesAtAnyDepth(value: Json | undefined): Generator<[string, Json]> {
  const pending = [value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next !== "object" || next === null) continue;
    for (const entry of Object.entries(next)) {
      yield entry;
      pending.push(entry[1]);
    }
  }
}

/**
 * A call that ends early has no output to tell its sensitive values by, though its steps may have fetched them.
 * This finds, anywhere in `fetched`, the fields that are named like those that the schema marks.
 */
export function valuesNamedSensitive(schema: JsonObject | undefined, fetched: Json): Json[] {
  if (!schema || !marksSensitive(schema)) return [];
  const fields = flatten([normalizeSchema(schema)], subschemasOf).flatMap((node) =>
    schemaEntries(node.properties),
  );
  const names = new Set(fields.filter(([, field]) => holdsMarked(field)).map(([name]) => name));
  return [...entriesAtAnyDepth(fetched)].filter(([name]) => names.has(name)).map(([, value]) => value);
}
