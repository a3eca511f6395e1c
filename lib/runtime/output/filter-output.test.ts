import { expect, test } from "vitest";
import { filterOutput } from "./filter-output";

const record = { type: "object", properties: { a: {} } };
const tagged = (kind, name) => ({
  properties: { kind: { const: kind }, [name]: {} },
  additionalProperties: false,
});
const both = { a: 1, b: 2 };

test.each([
  [undefined, both, both],
  [{ type: "object", properties: {} }, both, both],
  [record, both, { a: 1 }],
  [record, "text", "text"],
  [record, [both], [{ a: 1 }]],
  [{ type: "array", items: record }, both, { a: 1 }],
  [{ ...record, additionalProperties: true }, both, both],
  [
    { ...record, additionalProperties: record },
    { a: both, b: both },
    { a: both, b: { a: 1 } },
  ],
  [{ ...record, patternProperties: { "^b": {} } }, { ...both, c: 3 }, both],
  [{ allOf: [record, { properties: { b: {} } }] }, { ...both, c: 3 }, both],
  [
    { type: "list", items: { $ref: "#/definitions/r", nullable: true }, definitions: { r: record } },
    [both, null],
    [{ a: 1 }, null],
  ],
  [{ oneOf: [tagged("x", "a"), tagged("y", "b")] }, { kind: "y", ...both }, { kind: "y", b: 2 }],
  [{ properties: { next: { $ref: "#" } } }, { next: { next: {}, b: 2 } }, { next: { next: {} } }],
  [record, { a: 1, constructor: 2, toString: 3 }, { a: 1 }],
])("%j filters %j", (schema, value, filtered) => {
  expect(filterOutput(schema, value)).toEqual(filtered);
});

test.each([
  [record, { problem: "No such shelf" }],
  [{ type: "array", items: record }, [{ b: 1 }, { b: 2 }]],
  [{ properties: { data: record } }, { data: { b: 1 }, b: 2 }],
])("%j does not turn %j into an empty success", (schema, value) => {
  expect(() => filterOutput(schema, value)).toThrow("none of the fields");
});

test.each([
  [record, {}, {}],
  [record, [], []],
  [record, { a: [], b: 0 }, { a: [] }],
  [record, { a: null, b: 0 }, { a: null }],
  [record, [both, { b: 2 }], [{ a: 1 }, {}]],
])("%j keeps what was empty in %j already, or only in part", (schema, value, filtered) => {
  expect(filterOutput(schema, value)).toEqual(filtered);
});
