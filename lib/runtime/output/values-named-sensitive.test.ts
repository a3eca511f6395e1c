import { expect, test } from "vitest";
import { valuesNamedSensitive } from "./values-named-sensitive";

const SECRET = { type: "string", "x-sensitive": true };

test.each([
  ["itself", SECRET],
  ["a reference", { $ref: "#/$defs/Secret" }],
  ["a union", { anyOf: [SECRET, { type: "null" }] }],
  ["its items", { type: "array", items: SECRET }],
])("a field is found by its name when the mark is on %s", (_case, token) => {
  const login = { type: "object", properties: { token, name: { type: "string" } } };
  const schema = { type: "object", properties: { login }, $defs: { Secret: SECRET } };
  expect(valuesNamedSensitive(schema, [{ body: { login: { token: "tok", name: "Ada" } } }])).toEqual(["tok"]);
});
