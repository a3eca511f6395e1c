import { hash } from "node:crypto";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import {
  declaredBy,
  flatten,
  requiredBy,
  SCHEMA_LISTS,
  SCHEMA_MAPS,
  SINGLE_SCHEMAS,
  subschemasOf,
} from "@/lib/skills/schemas/schema";

/** One field with another name makes Anthropic refuse the whole request. */
const ACCEPTED = /^[a-zA-Z0-9_.-]{1,64}$/;
const known = new WeakMap<JsonObject, Map<string, string>>();

function plainOf(name: string): string {
  return name.replace(/[^a-zA-Z0-9_.-]/gu, "_");
}

/** An alias for each field of a normalised schema, at any depth, whose name Anthropic refuses. No two are alike. */
export function fieldAliases(schema: JsonObject): Map<string, string> {
  let aliases = known.get(schema);
  if (aliases) return aliases;
  const nodes = flatten([schema], subschemasOf);
  const uses = new Map<string, number>();
  for (const plain of [...new Set([...declaredBy(nodes), ...requiredBy(nodes)])].map(plainOf))
    uses.set(plain, (uses.get(plain) ?? 0) + 1);
  aliases = new Map();
  for (const name of declaredBy(nodes).filter((each) => !ACCEPTED.test(each))) {
    const plain = plainOf(name);
    const isClear =
      uses.get(plain) === 1 && ACCEPTED.test(plain) && /[a-z]/i.test(plain) && plain !== "__proto__";
    aliases.set(name, isClear ? plain : `${plain.slice(0, 55)}_${hash("sha256", name).slice(0, 8)}`);
  }
  known.set(schema, aliases);
  return aliases;
}

/** An inlined schema under its aliases. A field's own name becomes its title, since an alias may say nothing. */
export function withAliases(schema: JsonObject, aliases: Map<string, string>): JsonObject {
  if (aliases.size === 0) return schema;
  const inner = (part: Json): Json => (isJsonObject(part) ? withAliases(part, aliases) : part);
  const named = (names: Json): Json =>
    Array.isArray(names) ? names.map((name) => aliases.get(String(name)) ?? name) : names;
  const convert = (keyword: string, value: Json): Json => {
    if (keyword === "required") return named(value);
    if (SCHEMA_LISTS.has(keyword) && Array.isArray(value)) return value.map(inner);
    if (SINGLE_SCHEMAS.has(keyword)) return inner(value);
    if (!isJsonObject(value) || !(SCHEMA_MAPS.has(keyword) || keyword === "dependentRequired")) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, part]) => {
        const alias = keyword === "patternProperties" ? undefined : aliases.get(name);
        const titled =
          alias && keyword === "properties" && isJsonObject(part) ? { title: name, ...part } : part;
        return [alias ?? name, named(inner(titled))];
      }),
    );
  };
  return Object.fromEntries(
    Object.entries(schema).map(([keyword, value]) => [keyword, convert(keyword, value)]),
  );
}
