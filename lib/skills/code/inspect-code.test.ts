import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectCode } from "./inspect-code";
import { resolveModule } from "./resolve-module";

const inspect = (main, files = {}, shared = {}) => inspectCode({ "main.ts": main, ...files }, shared);

test("lists exports through re-exports and cycles, without types", () => {
  const main = `\uFEFFimport type { Context } from "skillyard";\r
    export type T = 1; export interface I {} export enum E { A }
    export const a = 1, { b, c: [d = 1], ...rest } = { b: 1, c: [] };
    export default function () {}
    export * from "./x"; export * as all from "./x"; export { s as renamed } from "_shared/s";`;
  const files = {
    "x.ts": 'export * from "./main"; export function x() {} export default 1',
    "unused.ts": "(",
  };
  const { exports, problems, missing } = inspect(main, files, { "s.ts": "export class s {}" });
  expect(exports.sort()).toEqual(["E", "a", "all", "b", "d", "renamed", "rest", "run", "x"]);
  expect([problems, missing]).toEqual([[], []]);
  expect(inspect('export * from "./x"', { "x.ts": "export default 1" }).exports).toEqual([]);
  expect(inspectCode({}, {})).toEqual({ exports: [], problems: [], missing: [] });
});

test.each([
  ["x.ts", "\nconst = 1", "Line 2, column 7: "],
  ["x.ts", "let a: number = 1, a = 2", "Line 1, column 20: Identifier 'a' has already been declared."],
  ["x.js", "let a: number", "Line 1, column 6: "],
  ["x.json", '{\n  "a": 1,\n}', "Line 3, column 1: "],
  ["x.json", "", "not valid JSON"],
  ["x.ts", "// namespace A {\nexport namespace N.M { export const a = 1 }", "Line 2, column 1: A namespace"],
  ["x.ts", "namespace A { export namespace B { export function f() {} } }", "A namespace"],
  ["x.ts", "[".repeat(50_000), "nests too deeply"],
])("finds the problem in %s, case %#", (name, text, message) => {
  expect(inspect('import "./x"', { [name]: text }).problems).toMatchObject([
    { path: `files.${name}`, message: expect.stringContaining(message) },
  ]);
});

test.each([
  "namespace T { export type A = 1; export interface B { a: 1 } /* types only */ }",
  "declare namespace D { const a: number }",
  "export declare namespace D { namespace E { const a: number } }",
  "const php = 'namespace App { echo 1; }'; // namespace B { x }",
])("accepts %s", (main) => {
  expect(inspect(main).problems).toEqual([]);
});

test("a syntax error has its place", () => {
  expect(inspect("\nconst = 1").problems).toMatchObject([{ code: "code.syntax", line: 2, column: 7 }]);
});

test("reports imports that do not resolve", () => {
  const main =
    'import "fs";\nimport { a, b } from "_shared/s";\nexport const run = () => [a, b, import("./late")];';
  expect(inspect(main, {}, { "s.ts": 'import "./gone"; export const a = 1' }).missing).toEqual([
    {
      path: "files.main.ts",
      code: "code.no_packages",
      line: 1,
      message: expect.stringContaining('Line 1: Cannot import "fs"'),
    },
    {
      path: "files.main.ts",
      code: "code.no_such_export",
      line: 2,
      message: expect.stringContaining('Line 2: "_shared/s" exports no value named "b"'),
    },
    {
      path: "files.main.ts",
      code: "code.no_such_file",
      line: 3,
      message: expect.stringContaining('Line 3: Cannot import "./late"'),
    },
    {
      path: "files._shared/s.ts",
      code: "code.no_such_file",
      line: 1,
      message: expect.stringContaining('Cannot import "./gone"'),
    },
  ]);
});

test("a specifier resolves to one of the given files or to nothing", () => {
  const sources = { files: { "a.ts": "own", "a/index.ts": "own" }, shared: { "a.ts": "shared" } };
  const part = fc.constantFrom(".", "..", "", "a", "_shared", "__proto__", "constructor");
  const importer = fc.constantFrom("main.ts", "a/index.ts", "../_shared/a.ts");
  const property = fc.property(importer, fc.array(part, { maxLength: 5 }), (from, parts) => {
    const name = resolveModule(sources, from, parts.join("/"))?.name;
    expect([undefined, "a.ts", "a/index.ts", "../_shared/a.ts"]).toContain(name);
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});
