import type { Json, JsonObject } from "@/lib/platform/json";
import { someOf } from "@/lib/platform/some-of";
import { FORMAT_HINTS } from "@/lib/skills/schemas/formats";
import { admitsType, membersOf, requiredBy, stringList } from "@/lib/skills/schemas/schema";
import type { Shape } from "./shapes";

const MAX_LISTED = 30;

export const TYPE_WORDS: Record<string, string> = {
  string: "a string",
  number: "a number",
  integer: "an integer",
  boolean: "a boolean",
  array: "a list",
  object: "an object",
  null: "null",
};

const LIMIT_WORDS = Object.entries({
  minimum: "at least #",
  exclusiveMinimum: "above #",
  maximum: "at most #",
  exclusiveMaximum: "below #",
  multipleOf: "a multiple of #",
  minLength: "# or more characters",
  maxLength: "# or fewer characters",
  pattern: "matching the pattern #",
  minItems: "# or more items",
  maxItems: "# or fewer items",
  minProperties: "# or more fields",
  maxProperties: "# or fewer fields",
  contains: "with an item that fits #",
  propertyNames: "with field names that fit #",
  not: "not fitting #",
});

/** What would be accepted, in words: "an integer (at least 1) or null". Only the schema is quoted. */
export function describeShapes(shapes: Shape[]): string {
  const members = shapes.flatMap((shape) => shape.map(membersOf).find(Boolean) ?? []);
  const values = [...new Set(members.map(quote))];
  const others = new Set(shapes.filter((shape) => !shape.some(membersOf)).map(describeShape));
  const listed = values.length > 1 ? [`one of ${listOf(values)}`] : values;
  return [...listed, ...others].slice(0, 8).join(" or ") || "a value that fits the schema";
}

export function listOf(words: string[]): string {
  return someOf(words, MAX_LISTED);
}

function describeShape(shape: Shape): string {
  const named = new Set(shape.flatMap((node) => stringList(node.type)));
  const types = [...named].filter((type) => admitsType(shape, type));
  const required = requiredBy(shape);
  const limits = [...new Set(shape.flatMap(limitsOf))];
  if (required.length > 0) limits.unshift(`with ${listOf(required)}`);
  const kind = types.map((type) => TYPE_WORDS[type]).join(" or ") || "a value";
  return limits.length > 0 ? `${kind} (${limits.join(", ")})` : kind;
}

function limitsOf(node: JsonObject): string[] {
  const limits = LIMIT_WORDS.flatMap(([keyword, words]) => {
    const limit = node[keyword];
    return limit === undefined
      ? []
      : [words.replace("#", () => (typeof limit === "string" ? limit : quote(limit)))];
  });
  const format = node.format === "int32" ? "within 32 bits" : FORMAT_HINTS.get(String(node.format));
  if (format) limits.unshift(format);
  if (node.uniqueItems === true) limits.push("with no item repeated");
  return limits;
}

function quote(value: Json): string {
  const text = JSON.stringify(value);
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}
