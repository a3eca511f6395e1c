import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { publicData } from "@/test/public-data";
import { accepts } from "./accepts";
import { expandShorthand } from "./expand-shorthand";
import { normalizeSchema } from "./normalize-schema";
import { schemaProblems } from "./schema-problems";

const integer = { type: "integer" };
const field = (schema) => ({ type: "object", properties: { a: schema } });

test.each([
  ["draft-04 bounds", { minimum: 0, exclusiveMinimum: true, maximum: 2, exclusiveMaximum: false }, 2, 0],
  ["tuples", { items: [integer], additionalItems: false }, [1], [1, 2]],
  ["definitions", { $ref: "#/definitions/a~1b%20c", definitions: { "a/b c": integer } }, 1, "x"],
  ["dependencies", { dependencies: { a: ["b"], c: { required: ["d"] } } }, { a: 1, b: 1 }, { c: 1 }],
  ["draft-03 required", field({ required: true }), { a: 1 }, {}],
  ["nullable enum", { type: "string", enum: ["a"], nullable: true }, null, "b"],
  ["nullable $ref", { $ref: "#/$defs/a", nullable: true, $defs: { a: integer } }, null, "b"],
  [
    "Python's names",
    { type: "dict", properties: { a: { type: "Optional[List[int]]" } } },
    { a: [1] },
    { a: ["x"] },
  ],
  ["unknown words", { type: "str", format: "colour", unit: "kg", $async: true }, "x", 1],
  ["an enum on a list", { type: "array", enum: ["a", "b"] }, ["a"], ["c"]],
  ["anchors", { $ref: "#n", $defs: { a: { $anchor: "n", ...integer } } }, 1, "x"],
  ["ids", { $id: "https://a.test/s", $ref: "n.json", $defs: { a: { $id: "n.json", ...integer } } }, 1, "x"],
  ["the same id again", { $id: "https://a.test/s", type: "string" }, "x", 1],
  [
    "unevaluated fields",
    { $ref: "#/$defs/a", unevaluatedProperties: false, $defs: { a: field(integer) } },
    { a: 1 },
    { b: 1 },
  ],
  ["unevaluated items", { allOf: [{ prefixItems: [integer] }], unevaluatedItems: false }, [1], [1, 2]],
  [
    "unique items",
    { uniqueItems: true },
    [1, "1"],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
  ],
  ["objects in an enum", { enum: [{ a: 1, b: 2 }] }, { b: 2, a: 1 }, { toString: 1 }],
  ["an object as a const", { const: { valueOf: 1 } }, { valueOf: 1 }, { valueOf: 2 }],
  ["cents", { multipleOf: 0.01 }, 19.99, 19.995],
  ["cents of a large amount", { multipleOf: 0.01 }, 150_000_000.17, 150_000_000.175],
  ["cents left by a subtraction", { multipleOf: 0.01 }, 20 - 19.99, 0.0101],
  ["a whole step and a fraction", { multipleOf: 1_000_000 }, 0, 0.5],
  ["a large whole step", { multipleOf: 1_048_576 }, 2_097_152, 1_048_577],
  ["inherited names", { required: ["constructor"] }, { constructor: 1 }, {}],
  ["lookahead", { pattern: "^(?=.*\\d)\\w+$" }, "a1", "ab"],
  ["backreferences", { pattern: "^(a|b)\\1$" }, "aa", "ab"],
  ["needless escapes", { pattern: "^\\d\\-\\s[\\u4e00-\\u9fa5]$" }, "1-\u3000中", "1- a"],
  ["Python's patterns", { pattern: "(?i)\\A(?P<x>ab)\\Z" }, "AB", "abc"],
  ["nested repeats", { pattern: "^(a+)+$" }, "aaa", `${"a".repeat(50_000)}!`],
  ["nested repeats with lookahead", { pattern: "^(?=a)(a+)+$" }, "aaa", `${"a".repeat(60)}!`],
])("reads %s", (_name, schema, valid, invalid) => {
  const before = structuredClone(schema);
  expect(schemaProblems(schema, "output")).toEqual([]);
  expect(accepts(normalizeSchema(schema), valid)).toBe(true);
  expect(accepts(normalizeSchema(schema), invalid)).toBe(false);
  expect(schema).toEqual(before);
});

test("compiles a very wide object", () => {
  const properties = Object.fromEntries(Array.from({ length: 3000 }, (_, index) => [`f${index}`, integer]));
  expect(accepts(normalizeSchema({ properties, additionalProperties: false }), { f2999: 1 })).toBe(true);
});

test.each(
  [
    [field({ $ref: "#/$defs/none" }), "properties.a.$ref", "not in this schema"],
    [field({ $ref: "https://a.test/s.json" }), "properties.a.$ref", "never fetched"],
    [field({ pattern: "(" }), "properties.a.pattern", "regular expression"],
    [field({ type: "strng" }), "properties.a.type", "Unknown type"],
    [field({ minLength: -1 }), "properties.a.minLength", "whole number"],
    [field(3), "properties.a", "Must be a schema"],
    [{ anyOf: [{ $ref: "#" }] }, "anyOf.0.$ref", "loops"],
    [{ type: "array" }, "type", "always an object"],
    [Array.from({ length: 5000 }).reduce(field, {}), "", "levels deep"],
    [{ description: "x".repeat(1_000_001) }, "", "longer than"],
  ].map(([schema, path, words]) => ({ schema, path, words })),
)("names the problem: $words", ({ schema, path, words }) => {
  expect(schemaProblems(schema, "input")).toEqual([
    { path, code: expect.any(String), message: expect.stringContaining(words) },
  ]);
});

const retrieval = publicData("retrieval");
describe.skipIf(!retrieval.exists)("public tool schemas", () => {
  test("all load as written", () => {
    const skills = readdirSync(retrieval.path, { recursive: true })
      .filter((file) => file.endsWith("skills.jsonl"))
      .flatMap((file) => readFileSync(join(retrieval.path, file), "utf8").trim().split("\n"))
      .map((line) => JSON.parse(line))
      .filter((skill) => skill.input_schema);
    expect(skills.length).toBeGreaterThan(1000);
    const problems = skills.flatMap(({ name, input_schema }) =>
      schemaProblems(input_schema, "input").map((problem) => ({ name, ...problem })),
    );
    expect(problems).toEqual([]);
    expect(skills.filter(({ input_schema }) => expandShorthand(input_schema) !== input_schema)).toEqual([]);
    // Compiling takes a millisecond or two each, so a sample keeps the suite quick.
    for (const { input_schema } of skills.filter((_, index) => index % 10 === 0)) {
      expect(accepts(normalizeSchema(input_schema), {})).toBe(
        !normalizeSchema(input_schema).required?.length,
      );
    }
  });
});
