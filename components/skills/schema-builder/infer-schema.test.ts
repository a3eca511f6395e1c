import Ajv from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { extendSchema, inferSchema } from "./infer-schema";

test("any sample fits the schema made from it", () => {
  const ajv = new Ajv({ strict: false, validateFormats: false, ownProperties: true });
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), (sample) => ajv.validate(inferSchema([sample]), sample)),
    { seed: 1, numRuns: 100 },
  );
});

test("the items of a list are described together", () => {
  const rows = [
    { on: "2025-03-14", total: 12 },
    { on: null, by: "li@example.com" },
  ];
  expect(inferSchema([rows]).items).toEqual({
    type: "object",
    properties: {
      on: { type: ["string", "null"], format: "date" },
      total: { type: "number" },
      by: { type: "string", format: "email" },
    },
  });
});

test("a sample adds fields and leaves the written ones alone", () => {
  const written = { type: "object", properties: { id: { type: "integer", minimum: 1 } }, required: ["id"] };
  expect(extendSchema(written, inferSchema([{ note: "x", id: "7" }]))).toEqual({
    ...written,
    properties: { ...written.properties, note: { type: "string" } },
  });
});
