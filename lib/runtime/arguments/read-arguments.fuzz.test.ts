import fc from "fast-check";
import { expect, test } from "vitest";
import { sortValue } from "@/lib/calls/privacy/safe-value";
import { toolDefinition } from "@/lib/formats/tools/tool-definition";
import { expandShorthand } from "@/lib/skills/schemas/expand-shorthand";
import { schemaProblems } from "@/lib/skills/schemas/schema-problems";
import { damaged, oddJson, PILE_OF_MARKS, soup } from "@/test/arbitraries";
import { readArguments } from "./read-arguments";

const SCHEMA = {
  type: "object",
  properties: {
    a: { type: "array", items: { type: "integer", minimum: 0 }, uniqueItems: true },
    b: { anyOf: [{ enum: ["x", "y"] }, { $ref: "#" }], default: "x" },
    c: { type: "string", format: "date", pattern: "^2", "x-sensitive": true },
  },
  patternProperties: { "^d": { type: "boolean" } },
  dependentRequired: { c: ["a"] },
  required: ["a"],
  additionalProperties: false,
};
const values = oddJson(["a", "b", "c", "d", "1", "1, 2", "X", "true", "[1]", '{"a":"1"}', " 2030-01-31"]);

/** What throws is refused as too complex, which none of these is. */
function expectRead(schema, raw) {
  const { ok, input, fields } = readArguments(schema, raw);
  if (!ok) expect(fields[0].message).not.toContain("too complex");
  expect(sortValue(schema, input).safe).not.toBeUndefined();
}

test("any text is read, or refused with its reason", () => {
  const broken = soup([
    '{"a":',
    '"a":',
    '"b":',
    '"__proto__":',
    "```",
    "json",
    "1e999",
    "1.0",
    "-0",
    "null",
    ...'{}[],"1 ',
  ]);
  const text = fc.oneof(
    broken,
    broken.map((part) => `{"a":${part}}`),
    broken.map((a) => JSON.stringify({ a })),
  );
  fc.assert(
    fc.property(text, (raw) => expectRead(SCHEMA, raw)),
    { seed: 9, numRuns: 1_500 },
  );
});

test("any schema is refused, or can be offered and read against", () => {
  const inputs = fc.array(fc.record({ a: values, b: values, c: values }, { requiredKeys: [] }), {
    maxLength: 5,
  });
  fc.assert(
    fc.property(damaged(SCHEMA), inputs, (written, sent) => {
      const input_schema = expandShorthand(written);
      fc.pre(schemaProblems(input_schema, "input").length === 0);
      const tool = { name: "t", description: "T.", not_for: [], effect: "read", input_schema };
      expect(toolDefinition(tool, "mcp").inputSchema.type).toBe("object");
      for (const raw of sent) expectRead(input_schema, raw);
    }),
    { seed: 9, numRuns: 250 },
  );
});

test.each([
  ["marks", PILE_OF_MARKS],
  ...["`", "] ", " ", "0", '\\"'].map((unit) => [unit, `1${unit.repeat(500_000)}x`]),
])("a long run of %j is refused", (_name, a) => {
  expect(readArguments(SCHEMA, { a }).fields).toMatchObject([{ path: "a" }]);
});
