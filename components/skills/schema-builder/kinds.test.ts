import { expect, test } from "vitest";
import { kindOf, withKind, withNullable } from "./kinds";

test.each([
  [{ type: "str" }, "string"],
  [{ type: ["integer", "null"] }, "integer"],
  [{ enum: ["a"] }, "string"],
  [{ properties: {} }, "object"],
  [{ description: "Whatever" }, "any"],
  [{ type: ["string", "number"] }, undefined],
  [{ anyOf: [{ type: "string" }] }, undefined],
  [{ $ref: "#/$defs/a" }, undefined],
  [{ type: "array", items: [{ type: "string" }] }, undefined],
  [{ type: "object", properties: 3 }, undefined],
  [true, undefined],
])("%j is shown as %s", (schema, kind) => {
  expect(kindOf(schema)).toBe(kind);
});

test("a new type drops the old type's rules, and keeps the rest", () => {
  const text = { type: "string", maxLength: 3, default: "a", description: "Size", "x-unit": "cm" };
  expect(withKind(text, "number")).toEqual({ type: "number", description: "Size", "x-unit": "cm" });
  expect(withKind({ type: "number", minimum: 1 }, "integer")).toEqual({ type: "integer", minimum: 1 });
});

test("null is allowed by the type and the list of values together", () => {
  const size = { type: "string", enum: ["s"] };
  const nullable = withNullable(size, "string", true);
  expect(nullable).toEqual({ type: ["string", "null"], enum: ["s", null] });
  expect(withNullable(nullable, "string", false)).toEqual(size);
});
