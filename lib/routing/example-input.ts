import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import type { SkillDefinition } from "@/lib/skills/document";
import { allAccept } from "@/lib/skills/schemas/accepts";
import { checking } from "@/lib/skills/schemas/checking";
import { fieldSchemas, itemSchemas } from "@/lib/skills/schemas/child-schemas";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import {
  admitsType,
  flatten,
  membersOf,
  requiredBy,
  type Schema,
  schemaList,
} from "@/lib/skills/schemas/schema";
import { isScriptCall } from "@/lib/skills/scripts/script-call";

/** A schema that refers to itself can require values without end. */
const MAX_VALUES = 200;
const MAX_LENGTH = 100;

const BY_FORMAT = new Map([
  ["date", "2030-01-31"],
  ["date-time", "2030-01-31T09:00:00Z"],
  ["time", "09:00:00"],
  ["duration", "PT1H"],
  ["email", "ada@example.com"],
  ["hostname", "example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uri", "https://example.com/"],
  ["url", "https://example.com/"],
  ["json-pointer", "/example"],
  ["uuid", "00000000-0000-4000-8000-000000000000"],
]);

function firstBranches(node: JsonObject): Schema[] {
  return [node.anyOf, node.oneOf].flatMap((union) => schemaList(union).slice(0, 1));
}

function suggestedBy(node: JsonObject): Json | undefined {
  return (
    (Array.isArray(node.examples) ? node.examples[0] : undefined) ?? node.default ?? membersOf(node)?.[0]
  );
}

function placeholder(schemas: Schema[], budget: { left: number }): Json {
  budget.left -= 1;
  if (budget.left < 0) return null;
  const nodes = flatten(schemas, firstBranches);
  const suggested = nodes.map(suggestedBy).find((value) => value !== undefined);
  if (suggested !== undefined) return suggested;
  const limits = (keyword: string): number[] =>
    nodes.map((node) => node[keyword]).filter((value) => typeof value === "number");
  const size = (keyword: string): number => Math.min(MAX_LENGTH, Math.max(1, ...limits(keyword)));

  const required = requiredBy(nodes);
  if (admitsType(nodes, "object") && (required.length > 0 || !admitsType(nodes, "string"))) {
    return Object.fromEntries(required.map((key) => [key, placeholder(fieldSchemas(nodes, key), budget)]));
  }
  if (admitsType(nodes, "string")) {
    const text = "example"
      .padEnd(size("minLength"), "x")
      .slice(0, Math.min(MAX_LENGTH, ...limits("maxLength")));
    return nodes.map(({ format }) => BY_FORMAT.get(String(format))).find(Boolean) ?? text;
  }
  if (admitsType(nodes, "integer")) {
    const low = Math.max(...limits("minimum"), ...limits("exclusiveMinimum"));
    const high = Math.min(...limits("maximum"), ...limits("exclusiveMaximum"));
    return (
      [1, low, low + 1, high, high - 1, (low + high) / 2].find(
        (n) => Number.isFinite(n) && allAccept(schemas, n),
      ) ?? 1
    );
  }
  if (admitsType(nodes, "array")) {
    return Array.from({ length: size("minItems") }, (_, at) => placeholder(itemSchemas(nodes, at), budget));
  }
  return admitsType(nodes, "boolean") ? false : null;
}

/** An input that the skill's author says succeeds: from a pinned example, else from a test. */
export function authoredInput({ examples, tests }: SkillDefinition): JsonObject | undefined {
  const passing = tests.filter(({ expect }) => expect.status !== "failed" && !expect.error);
  return [...examples.filter(({ error }) => !error), ...passing].find(({ input }) => !isScriptCall(input))
    ?.input;
}

/** A stand-in that fits these parts of a normalized schema. */
export function placeholderFor(schemas: Schema[]): Json {
  return checking(() => placeholder(schemas, { left: MAX_VALUES }));
}

/** The required fields, each with a stand-in of the right type. */
export function placeholderInput(schema: JsonObject): JsonObject {
  const input = placeholderFor([normalizeSchema(schema)]);
  return isJsonObject(input) ? input : {};
}
