import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { MASK } from "@/lib/platform/scrub";
import { allAccept } from "@/lib/skills/schemas/accepts";
import { checking } from "@/lib/skills/schemas/checking";
import { fieldSchemas, itemSchemas } from "@/lib/skills/schemas/child-schemas";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import {
  alternativesOf,
  declaredBy,
  flatten,
  isSchema,
  type Schema,
  searchFor,
} from "@/lib/skills/schemas/schema";

const MAX_DEPTH = 200;

type Found = (value: Json, path: string[]) => void;

export const isMarked = (node: JsonObject): boolean =>
  node["x-sensitive"] === true || node["x-sensitive"] === "true";
const hasMarks = searchFor(isMarked);

export function marksSensitive(schema: JsonObject | undefined): boolean {
  return schema !== undefined && hasMarks(normalizeSchema(schema));
}

/** The value with its sensitive parts replaced. It need not be valid. With none, the same object comes back. */
export function maskSensitive(schema: JsonObject | undefined, value: Json): Json {
  return maskAll(schema, value, () => {});
}

export function sensitiveValues(schema: JsonObject | undefined, value: Json): Json[] {
  const values: Json[] = [];
  maskAll(schema, value, (part) => values.push(part));
  return values;
}

export function sensitivePaths(schema: JsonObject | undefined, value: Json): string[][] {
  const paths: string[][] = [];
  maskAll(schema, value, (_part, path) => paths.push(path));
  return paths;
}

function maskAll(written: JsonObject | undefined, value: Json, found: Found): Json {
  const schema = written && normalizeSchema(written);
  if (!schema || !hasMarks(schema)) return value;
  return checking((state) => {
    const masked = mask([schema], value, [], found);
    if (!state.timedOut) return masked;
    // A pattern that ran out of time may have named a secret.
    found(value, []);
    return MASK;
  });
}

function mask(schemas: Schema[], value: Json, path: string[], found: Found): Json {
  if (!schemas.some(hasMarks)) return value;
  // Every branch counts: a value that is wrong may have been meant for any of them.
  const nodes = flatten(schemas, alternativesOf);
  const isScalar = typeof value !== "object" || value === null;
  // Text where an object or a list belongs may hold the secret anywhere in it.
  const holdsJson = typeof value === "string" && /[{[]/.test(value);
  const mayHoldSecret = holdsJson || (isScalar && value !== null && !allAccept(schemas, value));
  if (nodes.some(isMarked) || mayHoldSecret || path.length > MAX_DEPTH) {
    found(value, path);
    return MASK;
  }
  if (isScalar) return value;

  if (Array.isArray(value)) {
    const contained = nodes.map((node) => node.contains).filter(isSchema);
    const items = value.map((item, index) => {
      const own = [...itemSchemas(nodes, index), ...contained];
      return mask(own.length > 0 ? own : schemas, item, [...path, String(index)], found);
    });
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  // One record may have been sent for a list of them.
  const records = flatten([...nodes, ...itemSchemas(nodes, 0)], alternativesOf);
  if (records.some(isMarked) && !nodes.some((node) => node.type === "object")) {
    found(value, path);
    return MASK;
  }
  const namesLike = namesByFold(records);
  const fields = Object.entries(value).map(
    ([key, field]) =>
      [key, mask(schemasFor(records, namesLike, key, field), field, [...path, key], found)] as const,
  );
  return fields.every(([key, field]) => field === value[key]) ? value : Object.fromEntries(fields);
}

/** A secret is still one when its name is misspelt as `apiKey`, or when a model wraps the record in a field. */
function schemasFor(
  nodes: JsonObject[],
  namesLike: Map<string, string[]>,
  key: string,
  field: Json,
): Schema[] {
  const own = fieldSchemas(nodes, key);
  const names = namesLike.get(fold(key)) ?? [];
  if (names.includes(key)) return own;
  const alike = names.flatMap((name) => fieldSchemas(nodes, name));
  const isStray = isJsonObject(field) && !own.some(isJsonObject);
  return [...own, ...alike, ...(isStray ? nodes : [])];
}

function namesByFold(nodes: JsonObject[]): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const name of declaredBy(nodes)) names.set(fold(name), [...(names.get(fold(name)) ?? []), name]);
  return names;
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
