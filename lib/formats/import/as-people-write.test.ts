import { expect, test } from "vitest";
import { zipOf } from "@/test/zip";
import { readFiles } from "./read-files";

const read = (path, text) => readFiles([{ path, bytes: Buffer.from(text) }]);
const schema = { type: "object", properties: { city: { type: "string" } } };
const named = { name: "find_inn", description: "Find an inn." };
const line = JSON.stringify({ ...named, input_schema: schema });

test.each([
  ["t.json", `\`\`\`json\n[${line}]\n\`\`\`\n`],
  ["t.yaml", `\`\`\`yaml\r\n- ${line}\r\n\`\`\``],
  ["t.jsonl", `\`\`\`\n${line}\n\`\`\``],
  ["t/skill.json", `\n\`\`\`json\n${line}\n\`\`\`\n`],
  ["t.jsonl", `// Exported on Monday\n# by Ada\n${line.replace(/}$/, ",}")}\n`],
  ["t.json", JSON.stringify({ tools: [{ functionDeclarations: [{ ...named, parameters: schema }] }] })],
  ["t.json", JSON.stringify({ function_declarations: [{ ...named, parametersJsonSchema: schema }] })],
  ["t.json", JSON.stringify({ tools: [{ toolSpec: { ...named, inputSchema: { json: schema } } }] })],
])("%s is read from %j", async (path, text) => {
  expect(await read(path, text)).toMatchObject({
    rejected: [],
    entries: [{ document: { ...named, input_schema: schema } }],
  });
});

test("a schema under a key that no format has is named", async () => {
  const { entries } = await read("t.json", JSON.stringify([{ ...named, args_schema: schema }]));
  expect(entries[0].warnings).toEqual([expect.stringContaining('If "args_schema" is its schema')]);
});

test("an OpenAPI parameter is never dropped or misread for how its place and flags are typed", async () => {
  const { entries, rejected } = await read(
    "api.yaml",
    `openapi: 3.0.0
info: { title: Inns }
paths:
  /inns:
    get:
      parameters: [{ name: ids, in: Query, required: yes, explode: "false", schema: { type: array } }]
    put:
      parameters: [{ name: ids, in: url }]`,
  );
  expect(entries[0].document).toMatchObject({
    input_schema: { required: ["ids"] },
    steps: [{ params: { styles: { "query.ids": "comma" } } }],
  });
  expect(rejected).toMatchObject([{ message: expect.stringContaining('"ids" is in "url"') }]);
});

test.each(["utf8", "utf16le"])(
  "an export's own files are read after an editor saved them as marked %s",
  async (encoding) => {
    const tags = Buffer.from('\uFEFF[["café", "food"]]', encoding);
    const bytes = await zipOf({ "t/skill.json": line, "_library/tags.json": tags });
    expect((await readFiles([{ path: "all.zip", bytes }])).library.aliases).toEqual([["café", "food"]]);
  },
);
