import { expect, test } from "vitest";
import { parseYaml } from "./parse-yaml";

function read(text) {
  const mended = [];
  const value = parseYaml(text, { file: "a.yaml" }, (warning) =>
    mended.push(/line \d+: "\w+"/.exec(warning)[0]),
  );
  return { value, mended };
}

test.each([
  [
    "a bracket closed under its key",
    "a: [\n  x,\n]\nb:\n  c: {\n    d: 1\n  }",
    { a: ["x"], b: { c: { d: 1 } } },
  ],
  ["a block of JSON beside one", "a: [\n  x\n]\nb: |\n  {\n    1\n  }\n", { a: ["x"], b: "{\n  1\n}\n" }],
  ["tabs inside a line", "a: {b:\t1,\tc: x\ty}", { a: { b: 1, c: "x\ty" } }],
  ["control characters", "a: [x\u009dy]\nb: \u001b[0m", { a: ["x\u009dy"], b: "\u001b[0m" }],
  ["keys as written", "True: a\n~: b\n1.10: c", { True: "a", "~": "b", "1.10": "c" }],
  ["tags", "a: !Ref 1\nb: !x [1]\nc: !!int '3'\nd: !!int x", { a: "1", b: [1], c: 3, d: "x" }],
  ["a merge", "a: &a {p: 1, q: 1}\nb: {<<: *a, p: 2}", { a: { p: 1, q: 1 }, b: { p: 2, q: 1 } }],
  [
    "its own name and version",
    "name: 007\nmetadata: {version: 1.10}",
    { name: "007", metadata: { version: "1.10" } },
  ],
])("reads %s, with no warning", (_, text, value) => {
  expect(read(text)).toEqual({ value, mended: [] });
});

test.each([
  ["an open quote", '"one', '"one'],
  ["a colon on its second line", "one\n  Two: three", "one Two: three"],
  ["lines that are not indented", "one\ntwo\n\nthree", "one two three"],
  ["a line that starts with a bracket", "one\n[two", "one [two"],
  ["a template", "{{ input.a }}", "{{ input.a }}"],
])("prose with %s is mended, and no field after it", (_, written, a) => {
  expect(read(`z: 0\na: ${written}\nb: 2`)).toEqual({ value: { z: 0, a, b: 2 }, mended: ['line 2: "a"'] });
});

test.each([
  ["name: a\ntags: [a, b\n", /line [23]: This is not valid YAML/],
  ["tags: [a]\n---\ntags: [b]", /line 2: .* more than one document/],
  ["a: *b", /aliases that cannot be expanded/],
])("refuses %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("a value may stand in 100 places, counting those inside other aliases", () => {
  const list = (name, count) => `[${`*${name},`.repeat(count)}]`;
  expect(read(`a: &a x\nb: ${list("a", 99)}`).value.b).toHaveLength(99);
  expect(() => read(`a: &a x\nb: ${list("a", 100)}`)).toThrow("more than 100 times");
  expect(() => read(`a: &a x\nb: &b ${list("a", 10)}\nc: ${list("b", 10)}`)).toThrow("more than 100 times");
});
