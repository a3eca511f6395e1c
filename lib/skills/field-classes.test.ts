import { expect, test } from "vitest";
import { definitionSchema, documentSchema } from "./document";
import { changesOnlyWording, FIELD_CLASSES } from "./field-classes";

const skill = (fields) => definitionSchema.parse({ name: "a", description: "A skill.", ...fields });
const taking = (properties) => ({ input_schema: { type: "object", properties } });

test("every field of the document has a class", () => {
  expect(Object.keys(FIELD_CLASSES).sort()).toEqual(Object.keys(documentSchema.shape).sort());
});

test.each([
  ["a description", {}, { description: "Other." }, true],
  ["a parameter's description", taking({ n: { description: "a" } }), taking({ n: { title: "b" } }), true],
  ["a parameter named description", taking({ description: { type: "string" } }), taking({}), false],
  [
    "a default that holds a title",
    taking({ n: { default: { title: "a" } } }),
    taking({ n: { default: { title: "b" } } }),
    false,
  ],
  ["a mark", taking({ n: { "x-sensitive": true } }), taking({ n: {} }), false],
  ["a time limit", {}, { timeout_ms: 5 }, false],
])("whether changing %s is wording", (_case, before, after, expected) => {
  expect(changesOnlyWording(skill(before), skill(after))).toBe(expected);
});
