import fc from "fast-check";
import { expect, test } from "vitest";
import { accepts } from "@/lib/skills/schemas/accepts";
import { checking } from "@/lib/skills/schemas/checking";
import { normalizeSchema } from "@/lib/skills/schemas/normalize-schema";
import { MAX_MADE_UP, makeUpInputs } from "./make-up-inputs";

const skill = (input_schema, inputs = []) => ({
  input_schema,
  examples: inputs.map((input) => ({ input })),
  tests: [],
});
const object = (properties, required = []) => ({ type: "object", properties, required });

test("an example is varied one value at a time, within stable's schema", () => {
  const schema = object(
    { n: { type: "integer", minimum: 0, maximum: 9 }, size: { enum: ["s", "l"] }, tags: { type: "array" } },
    ["n"],
  );
  const inputs = makeUpInputs(skill(schema, [{ n: 5, size: "s" }]), skill(schema, [{ n: 7 }, { n: 70 }]));
  expect(inputs).toEqual(
    expect.arrayContaining([
      { n: 7 },
      { n: 5 },
      { n: 0, size: "s" },
      { n: 9, size: "s" },
      { n: 5, size: "l" },
      { n: 5, size: "s", tags: [] },
    ]),
  );
  expect(inputs.filter(({ n }) => !(n >= 0 && n <= 9))).toEqual([]);
});

test("there are at most 50 inputs, each another, and the schema takes them all", () => {
  const { fields } = fc.letrec((tie) => ({
    field: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom({ type: "string", minLength: 1 }, { type: "boolean" }, { enum: [1, "a", null] }, {}),
      fc.integer().map((minimum) => ({ type: "integer", minimum })),
      tie("field").map((items) => ({ type: "array", items })),
      tie("fields"),
    ),
    fields: fc
      .tuple(
        fc.dictionary(fc.stringMatching(/^[a-z]{1,4}$/), tie("field"), { maxKeys: 8, noNullPrototype: true }),
        fc.nat(3),
      )
      .map(([properties, needed]) => object(properties, Object.keys(properties).slice(0, needed))),
  }));
  fc.assert(
    fc.property(fields, (schema) => {
      const inputs = makeUpInputs(skill(schema), skill(schema));
      expect(inputs.length).toBeLessThanOrEqual(MAX_MADE_UP);
      expect(new Set(inputs.map((input) => JSON.stringify(input))).size).toBe(inputs.length);
      for (const input of inputs) expect(checking(() => accepts(normalizeSchema(schema), input))).toBe(true);
    }),
    { seed: 20, numRuns: 60 },
  );
  const wide = object(
    Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`f${n}`, { type: "number" }])),
  );
  expect(makeUpInputs(skill(wide), skill(wide))).toHaveLength(MAX_MADE_UP);
});
