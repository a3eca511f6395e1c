import { expect, test } from "vitest";
import { fieldsOf, unusedName, withFields } from "./edit-fields";

const schema = {
  type: "object",
  properties: { a: { type: "string", "x-mine": 1 }, b: { $ref: "#/$defs/b" } },
  required: ["undescribed", "b"],
  $defs: { b: { type: "number" } },
};

test("writing back the fields that were read changes nothing", () => {
  expect(JSON.stringify(withFields(schema, fieldsOf(schema)))).toBe(JSON.stringify(schema));
});

test("a renamed field stays required, and a removed one does not", () => {
  const [a, b] = fieldsOf(schema);
  const renamed = withFields(schema, [{ ...b, name: "__proto__" }, a]);
  expect(Object.keys(renamed.properties)).toEqual(["__proto__", "a"]);
  expect(renamed.required).toEqual(["undescribed", "__proto__"]);
  expect(withFields(schema, [a]).required).toEqual(["undescribed"]);
});

test("a field marked as in draft 3 can be made optional", () => {
  const old = { properties: { a: { type: "string", required: true } } };
  const [a] = fieldsOf(old);
  expect(a.required).toBe(true);
  expect(withFields(old, [{ ...a, required: false }])).toEqual({ properties: { a: { type: "string" } } });
});

test("a new field gets a name that is free", () => {
  expect(unusedName(fieldsOf({ properties: { field_2: {} } }))).toBe("field_3");
});
