import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { leaves, MASK, scrubberFor } from "@/lib/platform/scrub";
import { checking } from "@/lib/skills/schemas/checking";
import { fieldSchemas, itemSchemas } from "@/lib/skills/schemas/child-schemas";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import { alternativesOf, declaredBy, flatten, isSchema, type Schema } from "@/lib/skills/schemas/schema";
import { hasSensitivePart, isSensitive } from "@/lib/skills/schemas/sensitive";

const MAX_DEPTH = 200;

/** `marked` are the values of the marked fields. */
export type Sorted = { safe: Json; marked: Json[] };

function keepDeclared(schemas: Schema[], value: Json, marked: Json[], depth: number): Json {
  // Every branch counts, since a value may have been meant for any of them.
  const nodes = flatten(schemas, alternativesOf);
  if (nodes.some(isSensitive)) marked.push(value);
  if (nodes.length === 0 || nodes.some(isSensitive) || depth > MAX_DEPTH) return MASK;
  if (Array.isArray(value)) {
    const contained = nodes.map((node) => node.contains).filter(isSchema);
    return value.map((item, index) =>
      keepDeclared([...itemSchemas(nodes, index), ...contained], item, marked, depth + 1),
    );
  }
  // Text where a record with a marked field belongs may be that record.
  if (!isJsonObject(value)) return value !== null && schemas.some(hasSensitivePart) ? MASK : value;
  const declared = new Set(declaredBy(nodes));
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => {
      const kept = keepDeclared(fieldSchemas(nodes, key), field, marked, depth + 1);
      // A name that the author did not write may itself be a value.
      return declared.has(key) ? [key, kept] : [MASK, MASK];
    }),
  );
}

/** Keeps the fields that the schema declares and does not mark. All else is masked, whatever it holds. */
export function sortValue(schema: JsonObject | undefined, value: Json): Sorted {
  const marked: Json[] = [];
  return checking((state) => {
    const safe = keepDeclared(schema ? [normalizeSchema(schema)] : [], value, marked, 0);
    // A pattern that ran out of time may have named a marked field.
    return { safe: state.timedOut ? MASK : safe, marked };
  });
}

/** Keeps the value's shape, and those of its parts that pass. */
export function keepOnly(value: Json, passes: (part: Json) => boolean): Json {
  if (Array.isArray(value)) return value.map((item) => keepOnly(item, passes));
  if (!isJsonObject(value)) return passes(value) ? value : MASK;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, keepOnly(field, passes)]));
}

function lettersAndDigits(value: Json): string {
  return String(value)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** A model may repeat a card's number in a note, spaced in another way. */
export function repeatsNoneOf(marked: Json[]): (part: Json) => boolean {
  const scrub = scrubberFor(leaves(marked).map(lettersAndDigits), MASK);
  return (part) => !scrub(lettersAndDigits(part)).includes(MASK);
}
