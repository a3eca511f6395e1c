import { expect, test } from "vitest";
import { toolDefinition } from "@/lib/formats/tools/tool-definition";
import { readArguments } from "./read-arguments";

const text = { type: "string" };
const objectOf = (properties, required = []) => ({ type: "object", properties, required });
const listed = (input_schema, format = "anthropic") =>
  toolDefinition(
    { name: "t", description: "T.", not_for: [], effect: "read", approval: "none", input_schema },
    format,
  );

test("every listed name passes Anthropic's rule, and each value comes back under its own", () => {
  const names = ["$skip", "@skip", "_skip", "page[size]", "城市", "国家", "", "x".repeat(70), "$$proto$$"];
  const schema = objectOf(Object.fromEntries(names.map((name) => [name, text])), names);
  const { properties, required } = listed(schema).input_schema;
  expect(Object.keys(properties).filter((name) => /^[\w.-]{1,64}$/.test(name))).toHaveLength(names.length);
  expect(required).toEqual(Object.keys(properties));
  const sent = Object.fromEntries(required.map((alias) => [alias, properties[alias].title ?? alias]));
  const own = Object.fromEntries(names.map((name) => [name, name]));
  expect(readArguments(schema, JSON.stringify(sent)).input).toEqual(own);
  expect(readArguments(schema, own).input).toEqual(own);
  expect(Object.keys(listed(schema, "mcp").inputSchema.properties)).toEqual(names);
});

const NESTED = {
  ...objectOf({ rules: { type: "array", items: { $ref: "#/$defs/rule" } }, free: { type: "object" } }),
  $defs: { rule: objectOf({ $gt: { type: "integer" } }) },
};

test.each([[[{ _gt: 3 }]], [{ _gt: "3" }], ['[{"_gt": 3}]']])(
  "an alias works at any depth, and in a repair",
  (rules) => {
    expect(Object.keys(listed(NESTED).input_schema.properties.rules.items.properties)).toEqual(["_gt"]);
    expect(readArguments(NESTED, { rules, free: { _gt: 1 } }).input).toEqual({
      rules: [{ $gt: 3 }],
      free: { _gt: 1 },
    });
  },
);

test("a field and its alias with different values are refused", () => {
  expect(readArguments(NESTED, { rules: [{ _gt: 1, $gt: 2 }] }).fields).toEqual([
    { path: "rules.0.$gt", code: expect.any(String), message: expect.stringContaining("Given twice") },
  ]);
});
