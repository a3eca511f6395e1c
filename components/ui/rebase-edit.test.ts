import fc from "fast-check";
import { expect, test } from "vitest";
import { rebaseEdit } from "./rebase-edit";

test.each([
  ["two added headers", { h: {} }, { h: { a: "1" } }, { h: { b: "2" } }, { h: { a: "1", b: "2" } }],
  ["their removal", { a: 1, b: 1 }, { a: 2, b: 1 }, { a: 1 }, { a: 2 }],
  ["one value changed by both", { a: 1 }, { a: 2 }, { a: 3 }, { a: 2 }],
  ["a list that both edited", ["a", "b"], ["a", "b", "c"], ["b", "d"], ["b", "d", "c"]],
  ["a list with a wildcard", ["a"], ["a", "b"], ["*"], ["a", "b"]],
  ["another type", { type: "a" }, { type: "b", x: 1 }, { type: "a", y: 1 }, { type: "b", x: 1 }],
])("%s", (_name, base, mine, theirs, merged) => {
  expect(rebaseEdit(base, mine, theirs)).toEqual(merged);
});

test("each field is mine if I changed it, and else theirs", () => {
  const form = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.nat(2));
  fc.assert(
    fc.property(form, form, form, (base, mine, theirs) => {
      const merged = rebaseEdit(base, mine, theirs);
      for (const field of "abc")
        expect(merged[field]).toBe((mine[field] === base[field] ? theirs : mine)[field]);
    }),
    { seed: 1 },
  );
});
