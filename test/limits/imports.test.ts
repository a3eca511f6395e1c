import { expect, onTestFinished, test } from "vitest";
import { scanDirectory } from "@/lib/authoring/folder/scan-directory";
import { findNotFor } from "@/lib/formats/folder/find-not-for";
import { readFiles } from "@/lib/formats/import/read-files";
import { readOpenApi } from "@/lib/formats/openapi/read-openapi";
import { skillsFolder } from "@/test/skills-folder";
import { emptyFolder } from "@/tooling/empty-folder";
import { list, names, text } from "./sizes";

const read = (files) =>
  readFiles(Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) })));
const fields = (count, schema) => Object.fromEntries(names(count).map((name) => [name, schema]));
const api = (operation, Thing = {}) => ({
  openapi: "3",
  paths: { "/": { post: operation } },
  components: { schemas: { Thing } },
});
const taking = (schema) => ({ summary: "A.", requestBody: { content: { "application/json": { schema } } } });
const THING = { $ref: "#/components/schemas/Thing" };

test("an import stops at 50,000 skills", async () => {
  await expect(read({ "a.json": JSON.stringify(list(50_001, () => 0)) })).rejects.toMatchObject({
    status: 413,
  });
});

test.each([
  ["a long path", `${text(996)}.json`, () => [], "longer than 1,000"],
  ["too many containers", "a.json", () => "[".repeat(4_000_001), "4 million objects"],
  [
    "too many parameters",
    "a.json",
    () => api({ parameters: names(1_001).map((name) => ({ name, in: "query" })) }),
    "1000 parameters",
  ],
  [
    "too many keywords behind references",
    "a.json",
    () => api(taking(THING), { ...fields(1_000, 1), properties: fields(500, THING) }),
    "too many keywords",
  ],
])("a file with %s is rejected", async (_what, path, make, reason) => {
  const { rejected } = await read({ [path]: JSON.stringify(make()) });
  expect(rejected).toMatchObject([{ message: expect.stringContaining(reason) }]);
});

test.each([
  ["parts", fields(5_001, { type: "string" })],
  ["characters", fields(101, { description: text(4_000) })],
])("an operation with too many %s accepts anything in the last", async (_what, properties) => {
  const [{ document, warnings }] = (await read({ "a.json": JSON.stringify(api(taking({ properties }))) }))
    .entries;
  expect(Object.values(document.input_schema.properties).at(-1)).toEqual({});
  expect(warnings).toEqual([expect.stringContaining("accept any value")]);
});

test("operations are left out once an import has yielded 100 MB", async () => {
  const reading = {
    entries: [],
    rejected: [],
    warnings: [],
    connections: [],
    generatedCharacters: 100_000_000,
  };
  await readOpenApi(
    reading,
    { openapi: "3", paths: { "/": { get: {}, put: {} } } },
    { source: "a", path: "a" },
  );
  expect(reading).toMatchObject({
    entries: [{}],
    rejected: [{ message: expect.stringContaining("pass 100 MB") }],
  });
});

test("a folder shows 20 of its examples", async () => {
  const examples = JSON.stringify(list(21, (n) => ({ input: { n } })));
  const { entries } = await read({ "a/skill.json": '{"description":"A."}', "a/examples/a.json": examples });
  expect(entries[0].document.examples).toHaveLength(20);
});

test("excluded cases are looked for in 5,000 lines, and 100 are kept", () => {
  const onLine = (number) => findNotFor(`${"\n".repeat(number - 1)}Not for: refunds`);
  expect([onLine(5_000), onLine(5_001)]).toEqual([["refunds"], []]);
  expect(findNotFor(`# Not for\n- ${names(101).join("\n- ")}`)).toHaveLength(100);
});

test("a skill is looked for four folders down", async () => {
  const folder = await emptyFolder();
  onTestFinished(folder.remove);
  for (const path of ["a/2/3/4", "b/2/3/4/5"])
    await skillsFolder(folder.path).write(path, { "skill.json": { description: "A." } });
  expect((await scanDirectory(folder.path)).map(({ path, fault }) => [path, fault])).toEqual([
    ["a/2/3/4", undefined],
    ["b", expect.stringContaining("no SKILL.md")],
  ]);
});
