import fc from "fast-check";
import { expect, test } from "vitest";
import { NUMBER_MARK, readJson, readMarked, writeForCaller, writeJson, writeMarked } from "./exact-json";
import { isLongNumber, readNumber } from "./long-number";

const digits = fc.stringMatching(/^-?[1-9]\d{16,28}(\.\d{0,12}[1-9])?$|^0\.\d{18,25}[1-9]$/);
const lookalike = fc.oneof(
  digits,
  fc.string(),
  fc.tuple(fc.constantFrom('"', "\\", ': \\"'), digits).map((parts) => parts.join(" ")),
);
const { text: jsonText } = fc.letrec((tie) => ({
  text: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      digits.filter((each) => isLongNumber(readNumber(each))),
      fc.integer().map(String),
      lookalike.map((each) => JSON.stringify(each)),
    ),
    fc.array(tie("text"), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .array(fc.tuple(lookalike, tie("text")), { maxLength: 4 })
      .map(
        (fields) => `{${fields.map(([key, value], at) => `${JSON.stringify(`k${at} ${key}`)}:${value}`)}}`,
      ),
  ),
}));

test("JSON comes back as it was written, with numbers as numbers and text as text", () => {
  const check = (text) => {
    expect(writeJson(readJson(text))).toBe(text);
    expect(writeJson(readMarked(writeMarked(readJson(text))))).toBe(text);
  };
  fc.assert(fc.property(jsonText, check), { seed: 17, numRuns: 500 });
});

test.each([
  ["9007199254740991", false],
  ["9007199254740992", true],
  ["-9223372036854775808", true],
  ["1e21", false],
  ["1e400", true],
  ["0.30000000000000004", false],
  ["1.500000000000000000000", false],
  ["90071992547409.93", true],
])("%s is long: %s", (literal, isLong) => {
  expect(isLongNumber(readJson(` ${literal} `))).toBe(isLong);
});

test("a caller gets a long id as text, and a long fraction as a number", () => {
  const value = readJson("[9007199254740993,12345678901234567.89,10000000000000000000]");
  expect(writeForCaller(value)).toBe('["9007199254740993",12345678901234567.89,10000000000000000000]');
  expect(JSON.stringify(value)).toBe('["9007199254740993","12345678901234567.89",10000000000000000000]');
});

test("a long number makes no broken JSON whole, and marked text is only ever a number", () => {
  expect(() => readJson("{9007199254740993: 1}")).toThrow(SyntaxError);
  expect(readMarked(JSON.stringify([`${NUMBER_MARK}1,2`]))).toEqual([`${NUMBER_MARK}1,2`]);
});
