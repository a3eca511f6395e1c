import fc from "fast-check";
import { expect, test } from "vitest";
import { quotesAny } from "./quotes-any";
import { splitCases } from "./split-cases";

const gistOf = (request: string) => request.toLowerCase();

test("no request is in two parts, none is lost, and an example only proposes", () => {
  const request = fc.stringMatching(/^[abAB]{1,4}$/);
  const cases = fc.array(
    fc.record({ request, skill: fc.constantFrom("own", "other", null), model_labelled: fc.boolean() }),
    { maxLength: 40 },
  );
  fc.assert(
    fc.property(cases, fc.array(request, { maxLength: 3 }), (all, examples) => {
      const { propose, select, report } = splitCases(all, { name: "own", examples, gistOf });
      const gists = (part) => part.map((each) => gistOf(each.request));
      expect(gists([...propose, ...select, ...report]).sort()).toEqual([...new Set(gists(all))].sort());
      expect(gists([...select, ...report]).filter((gist) => examples.map(gistOf).includes(gist))).toEqual([]);
      expect(report.length - select.length).toBeLessThanOrEqual(2);
    }),
    { seed: 1 },
  );
});

test.each([
  ["Please send the blue kettle to my sister!", true],
  ["Can you send the blue kettle to my aunt", true],
  ["Where is A-20931?", true],
  ["Write to kim@example.com", true],
  ["比如：帮我查一下订单", true],
  ["Send a kettle to someone", false],
  ["Where is A-11111?", false],
])("%s quotes a user: %s", (text, isQuote) => {
  const requests = [
    "please send the blue kettle to my sister",
    "order A-20931, of kim@example.com",
    "帮我查一下订单",
  ];
  expect(quotesAny(requests)(text)).toBe(isQuote);
});
