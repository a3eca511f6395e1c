import { expect, test } from "vitest";
import { readDocument } from "@/lib/skills/read-document";
import { unusableDefaults } from "@/lib/skills/schemas/unusable-defaults";
import { readFiles } from "./read-files";

const saved = (field) =>
  readDocument({ name: "t", description: "T.", input_schema: { type: "object", properties: { field } } })
    .value.input_schema;

test.each([
  [{ type: "integer", default: "12" }, 12],
  [{ type: "float", default: " 0.50" }, 0.5],
  [{ type: "boolean", default: "False" }, false],
  [{ type: "string", default: true }, "true"],
  [{ type: "array", default: '["a"]' }, ["a"]],
  [{ anyOf: [{ type: "integer" }, { type: "null" }], default: "3" }, 3],
  [{ type: ["integer", "string"], default: "3" }, "3"],
  [{ default: "3" }, "3"],
  [{ type: "integer", default: null }, null],
])("%j has one reading", (field, value) => {
  const schema = saved(field);
  expect([schema.properties.field.default, unusableDefaults(schema)]).toEqual([value, []]);
});

test.each([
  { type: "integer", default: "1.5" },
  { type: "integer", default: "007" },
  { type: "integer", default: "9007199254740993.5" },
  { type: "boolean", default: "yes" },
  { type: "string", default: 3.1 },
  { enum: ["s", "m"], default: "xl" },
])("%j is left as it is, and named", (field) => {
  const schema = saved(field);
  expect(schema.properties.field).toEqual(field);
  expect(unusableDefaults(schema)).toMatchObject([{ path: "input_schema.properties.field.default" }]);
});

const FIELDS =
  '{ "api": { "type": "string", "default": 3.10 }, "rate": { "type": "number", "default": 3.10 } }';
const TOOL = `{ "name": "t", "description": "T.", "input_schema": ${FIELDS} }`;

test.each([
  ["t/SKILL.md", `---\ndescription: T.\ninput: ${FIELDS}\n---\nDo it.`],
  ["t/skill.json", TOOL],
  ["t.json", `[${TOOL}]`],
  ["t.jsonl", TOOL],
  ["t.yaml", `- ${TOOL}`],
])("in %s, a number for a string keeps its spelling", async (path, text) => {
  const { entries } = await readFiles([{ path, bytes: Buffer.from(text) }]);
  expect(entries[0].document.input_schema.properties).toMatchObject({
    api: { default: "3.10" },
    rate: { default: 3.1 },
  });
});

test.each(["t/skill.json", "t/SKILL.md"])(
  "in %s, data that looks like a schema is left alone",
  async (path) => {
    const result = { type: "string", default: 5 };
    const json = JSON.stringify({ description: "T.", result });
    const { entries } = await readFiles([
      { path, bytes: Buffer.from(path.endsWith(".md") ? `---\n${json}\n---\nDo it.` : json) },
    ]);
    expect(entries[0].document.result).toEqual(result);
  },
);

test("an enum's members, and a default among them, are read in the field's type", () => {
  expect(saved({ type: "str", enum: [1, 2, "2", true], default: 2 }).properties.field).toMatchObject({
    enum: ["1", "2", "true"],
    default: "2",
  });
  expect(saved({ type: "integer", enum: ["1", 2] }).properties.field.enum).toEqual([1, 2]);
  expect(saved({ enum: ["1", 2] }).properties.field.enum).toEqual(["1", 2]);
});

const LEVELS = '{ "type": "string", "enum": [1.0, 2.10, 3], "default": 2.10 }';
const NAMED_LIKE_DATA = `{ "type": "object", "properties": { "result": ${LEVELS} } }`;
const VERSIONED = `{ "name": "t", "version": 1.10, "description": "T.", "input_schema": ${NAMED_LIKE_DATA} }`;

test.each([
  ["t/SKILL.md", `---\n${VERSIONED}\n---\nDo it.`],
  ["t/skill.json", VERSIONED],
  ["t.json", `{ "tools": [${VERSIONED}] }`],
  ["long.json", `[${VERSIONED}]${" ".repeat(2_000_000)}`],
  ["t.jsonl", VERSIONED],
  ["t.yaml", `- ${VERSIONED}`],
])("in %s, an enum and a version keep their last digits", async (path, text) => {
  const [{ document }] = (await readFiles([{ path, bytes: Buffer.from(text) }])).entries;
  expect(document.version).toBe("1.10.0");
  expect(document.input_schema.properties.result).toMatchObject({
    enum: ["1.0", "2.10", "3"],
    default: "2.10",
  });
});

test.each([0, 100_000])("so does an OpenAPI document in YAML, with %i more characters", async (padding) => {
  const text = `openapi: 3.0.0
info: { title: Maps, version: 1 }
paths:
  /tiles:
    get:
      parameters:
        - { name: api, in: query, required: true, schema: { type: string, enum: [1.0, 2.10, 007], default: 1.0 } }
        - { name: zoom, in: query, schema: { type: number, enum: [1.0, 2.50] } }
      responses: { 200: { description: Tiles } }
# ${"x".repeat(padding)}`;
  const [{ document }] = (await readFiles([{ path: "maps.yaml", bytes: Buffer.from(text) }])).entries;
  expect(document.input_schema.properties).toMatchObject({
    api: { enum: ["1.0", "2.10", "007"], default: "1.0" },
    zoom: { enum: [1, 2.5] },
  });
});
