import { expect, test } from "vitest";
import { maskSensitive, sensitiveValues } from "./mask-sensitive";

const schema = {
  type: "object",
  properties: {
    name: { type: "string" },
    api_key: { type: "string", "x-sensitive": true },
    cards: { anyOf: [{ type: "array", items: { $ref: "#/$defs/card" } }, { type: "null" }] },
  },
  $defs: {
    card: { type: "object", properties: { pin: { $ref: "#/$defs/pin" } } },
    pin: { "x-sensitive": true },
  },
};

test.each([
  [
    { name: "a", api_key: "s3" },
    { name: "a", api_key: "[masked]" },
  ],
  [{ cards: [{ pin: "s3", bank: "b" }] }, { cards: [{ pin: "[masked]", bank: "b" }] }],
  [{ cards: { pin: "s3" } }, { cards: { pin: "[masked]" } }],
  [{ cards: '[{"pin":"s3"}]' }, { cards: "[masked]" }],
  [{ apiKey: "s3" }, { apiKey: "[masked]" }],
  [{ input: { api_key: "s3" } }, { input: { api_key: "[masked]" } }],
  [[{ api_key: "s3" }], [{ api_key: "[masked]" }]],
  ['{"api_key": "s3', "[masked]"],
])("masks %j", (value, masked) => {
  const before = structuredClone(value);
  expect(maskSensitive(schema, value)).toEqual(masked);
  expect(value).toEqual(before);
});

test("lists the values, and returns the same object when there are none", () => {
  expect(sensitiveValues(schema, { api_key: "k", cards: [{ pin: 1 }, { pin: 2 }] })).toEqual(["k", 1, 2]);
  const value = { name: "a", cards: null };
  for (const other of [schema, { type: "object" }, undefined])
    expect(maskSensitive(other, value)).toBe(value);
});

test("masks unparsed text when the schema names no type", () => {
  expect(maskSensitive({ properties: schema.properties, $defs: schema.$defs }, '{"api_key": "s3')).toBe(
    "[masked]",
  );
});
