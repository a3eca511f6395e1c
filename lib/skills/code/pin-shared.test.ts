import { expect, test } from "vitest";
import { definitionSchema } from "@/lib/skills/document";
import { mergeEdits } from "@/lib/skills/merge-edits";
import { digestOf } from "@/lib/skills/store-version";
import { outdatedPaths, pinShared, repinShared } from "./pin-shared";

const LIBRARY = {
  "a.ts": 'export { b as a } from "./b";',
  "b.ts": "export const b = 1;",
  "c.ts": 'export const c = (ctx) => ctx.readFile("_shared/texts/en.md");',
  "texts/de.md": "Hallo",
  "texts/en.md": "Hello",
};
const ALL = Object.keys(LIBRARY);
const TEXTS = ["texts/de.md", "texts/en.md"];

const skill = (fields) => definitionSchema.parse({ name: "s", description: "d", ...fields });
const coded = (main, files = {}) => skill({ files: { "main.ts": main, ...files } });
const pinned = (definition) => Object.keys(pinShared(definition, LIBRARY).shared_files ?? {});

test.each([
  ['import { a } from "../_shared/a"; a;', ["a.ts", "b.ts"]],
  ['import { c } from "_shared/c"; c;', ["c.ts", "texts/en.md"]],
  ['import("_shared/b")', ["b.ts"]],
  ['ctx.template("_shared/texts/de.md")', ["texts/de.md"]],
  ['ctx.llm({ template: "_shared/texts/de.md", values })', ["texts/de.md"]],
  ['ctx.readFile("_shared/texts/" + lang + ".md")', TEXTS],
  [`ctx.readFile(\`../_shared/texts/\${lang}.md\`)`, TEXTS],
  ['ctx.readFile("_sha" + rest)', ALL],
  ["ctx.readFile(input.path)", ALL],
  ["ctx.template(path)", ALL],
  ["ctx.llm({ template })", ALL],
  ["ctx.llm({ ...params })", ALL],
  ["import(name)", ALL],
  ["const { readFile: read } = ctx; read(path)", ALL],
  ["paths.map(ctx.readFile)", ALL],
  ["ctx[method](path)", ALL],
  ['import type { T } from "_shared/a";', []],
  ['ctx.template("Hello {{ name }}"); ctx.llm({ prompt }); input.template; rows[index]', []],
  ['ctx.readFile("prompts/" + name)', []],
])("%s pins %j", (main, paths) => {
  expect(pinned(coded(main))).toEqual(paths);
});

test("follows the skill's own modules, also those that it imports by a computed path", () => {
  const files = { "kinds/x.ts": 'export * from "_shared/b";' };
  expect(pinned(coded('import "./kinds/x"', files))).toEqual(["b.ts"]);
  expect(pinned(coded('import("./kinds/" + kind)', files))).toEqual(["b.ts"]);
  expect(pinned(coded("export {}", files))).toEqual([]);
});

test("pins the prompts of steps and of their fallbacks", () => {
  const asking = (lang) => ({ action: "llm", params: { template: `_shared/texts/${lang}.md` } });
  expect(pinned(skill({ steps: [{ id: 1, ...asking("en"), fallback: asking("de") }] }))).toEqual(TEXTS);
});

test("a skill that uses none keeps its digest", () => {
  const plain = coded("export const run = () => 1;");
  expect(digestOf(pinShared({ ...plain, shared_files: LIBRARY }, LIBRARY))).toBe(digestOf(plain));
});

test("a version keeps its own texts, even while its code does not parse, until it takes the library's", () => {
  const old = pinShared(coded('import "_shared/a"'), LIBRARY);
  const newer = { ...LIBRARY, "b.ts": "export const b = 2;" };
  expect(pinShared(old, newer)).toEqual(old);
  expect(pinShared({ ...old, files: { "main.ts": "import (" } }, newer).shared_files).toEqual(
    old.shared_files,
  );
  expect(outdatedPaths(old, newer)).toEqual(["b.ts"]);
  expect(repinShared(old, newer).shared_files["b.ts"]).toBe(newer["b.ts"]);
});

test("two edits of the shared files merge path by path", () => {
  const holding = (shared_files) => ({ shared_files });
  const edits = { base: holding({ a: "1" }), mine: holding({ a: "1", b: "1" }), theirs: holding({ a: "2" }) };
  expect(mergeEdits(edits, () => expect.unreachable())).toEqual(holding({ a: "2", b: "1" }));
});
