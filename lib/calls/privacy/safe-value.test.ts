import fc from "fast-check";
import { expect, test } from "vitest";
import { repeatsNoneOf, sortValue } from "./safe-value";

const MASK = "[masked]";
const schema = {
  type: "object",
  properties: {
    name: { type: "string" },
    api_key: { type: "string", "x-sensitive": true },
    cards: { anyOf: [{ type: "array", items: { $ref: "#/$defs/card" } }, { type: "null" }] },
    extra: { type: "object" },
  },
  $defs: {
    card: { type: "object", properties: { pin: { $ref: "#/$defs/pin" }, bank: { type: "string" } } },
    pin: { "x-sensitive": true },
  },
};

test.each([
  [
    { name: "a", api_key: "s3", cards: null },
    { name: "a", api_key: MASK, cards: null },
  ],
  [{ cards: [{ pin: "s3", bank: "b" }] }, { cards: [{ pin: MASK, bank: "b" }] }],
  [{ cards: { pin: "s3" } }, { cards: { [MASK]: MASK } }],
  [{ cards: '[{"pin":"s3"}]' }, { cards: MASK }],
  [{ key_of_api: "s3" }, { [MASK]: MASK }],
  [{ extra: { s3: true } }, { extra: { [MASK]: MASK } }],
  [[{ api_key: "s3" }], [MASK]],
  ['{"api_key": "s3', MASK],
])("of %j only the declared, unmarked fields are kept", (value, safe) => {
  const before = structuredClone(value);
  expect(sortValue(schema, value).safe).toEqual(safe);
  expect(value).toEqual(before);
});

test("with no schema, nothing is known to be safe", () => {
  expect(sortValue(undefined, { name: "a" }).safe).toBe(MASK);
});

test("a value is never shown under a marked or an unknown name, at any depth", () => {
  const name = fc.constantFrom("api_key", "apiKey", "cards", "pin", "extra", "input", "s3cret");
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.constant({ api_key: "s3cret", pin: "s3cret" }),
      fc.array(tie("tree"), { maxLength: 2 }),
      fc.dictionary(name, tie("tree"), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(tree, (value) => !JSON.stringify(sortValue(schema, value).safe).includes("s3cret")),
    { seed: 1 },
  );
});

test("a marked value is recognised in another field, however it is spaced", () => {
  const { marked } = sortValue(schema, { api_key: "4111 2222", cards: [{ pin: 7 }] });
  expect(["Card 4111-2222.", 41112222, "7", "Order 17"].map(repeatsNoneOf(marked))).toEqual([
    false,
    false,
    false,
    true,
  ]);
});
