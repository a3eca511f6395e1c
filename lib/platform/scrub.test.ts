import fc from "fast-check";
import { expect, test } from "vitest";
import { scrubberFor } from "./scrub";

const many = Array.from({ length: 200 }, (_, index) => `card-${1000 + index}`);

test("among many secrets, the text around one is kept", () => {
  expect(scrubberFor(many, "#")({ note: "pay card-1007 and card-1199, not card-9" })).toEqual({
    note: "pay # and #, not card-9",
  });
});

test("among many secrets, none survives, however they overlap", () => {
  const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom("a", "b"), minLength, maxLength });
  fc.assert(
    fc.property(fc.array(text(4, 24), { minLength: 1 }), text(0, 8), (secrets, between) => {
      const scrubbed = scrubberFor([...many, ...secrets], "#")(secrets.join(between));
      return secrets.every((secret) => !scrubbed.includes(secret));
    }),
    { seed: 1 },
  );
});

test("a secret is recognised in a URL's query", () => {
  const { href } = new URL("https://example.com/?q=O'Brien Smith");
  expect(scrubberFor(["O'Brien Smith"], "#")(href)).toBe("https://example.com/?q=#");
});

test("a word that only starts like a secret is left alone", () => {
  expect(scrubberFor(["test_4eC39HqLyjWD"], "#")("Our greatest…")).toBe("Our greatest…");
});
