import { Ajv2020 } from "ajv/dist/2020.js";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { countTokens } from "./count-tokens";
import { toolDefinition } from "./tool-definition";

const string = { type: "string" };
const plain = {
  type: "object",
  properties: { "x-id": { type: "string", format: "sku" }, $ref: string, n: { type: "integer", default: 1 } },
  required: ["x-id"],
  additionalProperties: false,
};
const named = { name: "get_order", description: "Look up an order." };
const tool = { ...named, not_for: [], input_schema: plain, effect: "read", approval: "none" };
const adapt = (input_schema) => toolDefinition({ ...tool, input_schema }, "anthropic").input_schema;

test("a plain skill comes out as it went in", () => {
  expect(toolDefinition(tool, "openai")).toEqual({
    type: "function",
    function: { ...named, parameters: plain },
  });
  expect(toolDefinition(tool, "responses")).toEqual({
    type: "function",
    ...named,
    parameters: plain,
    strict: false,
  });
  const { $ref, ...accepted } = plain.properties;
  expect(toolDefinition(tool, "anthropic")).toEqual({
    ...named,
    input_schema: { ...plain, properties: { ...accepted, _ref: { title: "$ref", ...$ref } } },
  });
  expect(toolDefinition({ ...tool, output_schema: plain }, "mcp")).toEqual({
    ...named,
    inputSchema: plain,
    outputSchema: plain,
    annotations: { readOnlyHint: true, destructiveHint: false },
  });
  expect(toolDefinition({ ...tool, output_schema: { type: "array" } }, "mcp")).not.toHaveProperty(
    "outputSchema",
  );
});

test.each([
  {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    $defs: { node: { type: "object", properties: { next: { $ref: "#/$defs/node" } } } },
    properties: { "page[size]": { $ref: "#/$defs/node" }, list: { type: "array" } },
    oneOf: [{ required: ["list"] }, { required: ["page[size]"] }],
    additionalProperties: false,
  },
  {
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "object",
    definitions: { pair: { type: "array", items: [{ type: "string" }, { type: "number" }] } },
    properties: { pair: { $ref: "#/definitions/pair" } },
  },
])("MCP gets a schema as it was written (%#), and a provider does not", (input_schema) => {
  expect(JSON.stringify(toolDefinition({ ...tool, input_schema }, "mcp").inputSchema)).toBe(
    JSON.stringify(input_schema),
  );
  expect(JSON.stringify(adapt(input_schema))).not.toContain("$ref");
});

test.each([
  [{ properties: { any: true } }, { any: {} }],
  [{ type: "dict", properties: { id: { type: "str" } } }, { id: { type: "string" } }],
])("MCP gets %j in a form that its clients take", (input_schema, properties) => {
  expect(toolDefinition({ ...tool, input_schema }, "mcp").inputSchema).toEqual({
    type: "object",
    properties,
  });
});

test("a long description is cut for OpenAI only, keeping not_for and the notice", () => {
  const long = {
    ...tool,
    description: "🌶".repeat(900),
    not_for: ["Refunds"],
    effect: "write",
    approval: "confirm",
  };
  const { description } = toolDefinition(long, "responses");
  expect(description.length).toBeLessThanOrEqual(1024);
  expect(description.isWellFormed()).toBe(true);
  expect(description).toMatch(/Refunds.*writes.*confirmation\.$/s);
  expect(toolDefinition(long, "mcp").description).toContain(long.description);
});

test("references are inlined, arrays get items, and private keywords go", () => {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "dict",
    properties: {
      a: { $ref: "#/definitions/a", description: "Here" },
      b: { type: "list", "x-sensitive": true },
    },
    definitions: { a: { type: "str", description: "There" } },
  };
  expect(adapt(schema)).toEqual({
    type: "object",
    properties: { a: { type: "string", description: "Here" }, b: { type: "array", items: {} } },
  });
});

test("a union at the root becomes one object", () => {
  const branch = (kind, name) => ({
    properties: { kind: { const: kind }, [name]: string },
    required: ["kind", name],
  });
  expect(adapt({ oneOf: [branch("x", "a"), branch("y", "b")], allOf: [{ required: ["c"] }] })).toEqual({
    type: "object",
    properties: { kind: { anyOf: [{ const: "x" }, { const: "y" }] }, a: string, b: string },
    required: ["c", "kind"],
  });
});

test("recursion is cut without refusing deep values", () => {
  const adapted = adapt({
    type: "object",
    properties: { name: string, children: { type: "array", items: { $ref: "#" } } },
  });
  expect(JSON.stringify(adapted)).not.toContain("$ref");
  expect(new Ajv2020().validate(adapted, { children: [{ children: [{ children: [{ name: "a" }] }] }] })).toBe(
    true,
  );
});

test("references that multiply stay small", () => {
  const level = (depth) => ({
    type: "object",
    properties: Object.fromEntries([..."abcdefgh"].map((key) => [key, { $ref: `#/$defs/${depth + 1}` }])),
  });
  const $defs = { ...Array.from({ length: 30 }, (_, depth) => level(depth)), 30: string };
  const adapted = adapt({ ...level(0), $defs });
  expect(JSON.stringify(adapted).length).toBeLessThan(100_000);
  expect(adapted.properties.h).toEqual(adapted.properties.a);
});

test("counts tokens, special-token text and long runs included", async () => {
  expect(await countTokens(plain)).toBe(encode(JSON.stringify(plain)).length);
  expect(await countTokens("<|endoftext|>")).toBeGreaterThan(1);
  for (const run of ["a", " ", "=", "中", "=\u0301"])
    expect(await countTokens(run.repeat(200_000))).toBeGreaterThan(1000);
});
