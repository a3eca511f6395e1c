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
  { type: "integer", default: "9007199254740993" },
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
