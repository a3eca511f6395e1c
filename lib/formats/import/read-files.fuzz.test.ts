import fc from "fast-check";
import { expect, test } from "vitest";
import { damaged, PILE_OF_MARKS, soup } from "@/test/arbitraries";
import { readFiles } from "./read-files";

const read = (path, text) => readFiles([{ path, bytes: Buffer.from(text) }]);

/** An import reports a fault that no reader planned for in these words. */
async function expectRead(path, text) {
  const { entries, rejected } = await read(path, text);
  expect(entries.length + rejected.length).toBeGreaterThan(0);
  expect(rejected.filter(({ message }) => message.startsWith("Skillyard could not read it"))).toEqual([]);
}

const PET = {
  type: "object",
  required: ["name"],
  properties: { name: { type: "string", pattern: "^a", default: "a" }, photo: { format: "binary" } },
};
const OPENAPI = {
  openapi: "3.0.0",
  info: { title: "Pets" },
  servers: [{ url: "https://{host}/v1", variables: { host: { default: "pets.test" } } }],
  security: [{ login: ["read"] }],
  paths: {
    "/pets/{id}": {
      parameters: [{ $ref: "#/components/parameters/id" }],
      post: {
        operationId: "addPet",
        tags: ["pets"],
        parameters: [
          { name: "q", in: "query", style: "form", explode: false, schema: { type: "array" } },
          { name: "x-a", in: "header", content: { "application/json": {} } },
        ],
        requestBody: {
          content: {
            "multipart/form-data": {
              schema: { allOf: [{ $ref: "#/components/schemas/Pet" }] },
              encoding: { name: { contentType: "application/json" } },
            },
          },
        },
        responses: { 200: { content: { "application/json": {} } } },
      },
    },
  },
  components: {
    parameters: { id: { name: "id", in: "path", style: "matrix" } },
    schemas: { Pet: PET },
    securitySchemes: { login: { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token" } } } },
  },
};
const SWAGGER = {
  swagger: "2.0",
  host: "pets.test",
  consumes: ["application/json"],
  paths: {
    "/pets": {
      put: { parameters: [{ in: "body", name: "pet", schema: { $ref: "#/definitions/Pet" } }] },
      post: { parameters: [{ in: "formData", name: "tags", type: "array", collectionFormat: "pipes" }] },
    },
    "/animals": { $ref: "#/paths/~1pets" },
  },
  definitions: { Pet: PET },
  securityDefinitions: { key: { type: "apiKey", in: "query", name: "key" } },
};
const TOOLS = {
  tools: [
    { type: "function", function: { name: "a", description: "A.", parameters: PET } },
    {
      name: "b",
      title: "B",
      version: "1",
      inputSchema: { city: "string" },
      annotations: { destructiveHint: true },
    },
  ],
};

test.each(Object.entries({ OPENAPI, SWAGGER, TOOLS }))(
  "a damaged document is read or refused: %s",
  async (_name, sound) => {
    expect((await read("a.json", JSON.stringify(sound))).rejected).toEqual([]);
    await fc.assert(
      fc.asyncProperty(damaged(sound), (document) => expectRead("a.json", JSON.stringify(document))),
      { seed: 9, numRuns: 400 },
    );
  },
);

test("any text is read or refused, as JSON, JSON Lines or YAML", () => {
  const text = soup([
    '{"name":"a",',
    '"parameters":',
    '"tools":',
    "openapi: 3",
    "paths:",
    "name: a",
    "- ",
    "&a ",
    "*a",
    "<<: ",
    "---",
    "//",
    "\n",
    ...'{}[],:" 1',
  ]);
  return fc.assert(fc.asyncProperty(fc.constantFrom("a.json", "a.jsonl", "a.yaml"), text, expectRead), {
    seed: 9,
    numRuns: 600,
  });
});

test("a pile of marks in a name, a title or a description holds nothing up", async () => {
  const paths = { "/": { get: { operationId: PILE_OF_MARKS, summary: PILE_OF_MARKS } } };
  const { entries } = await read(
    "a.json",
    JSON.stringify({ openapi: "3", info: { title: PILE_OF_MARKS }, paths }),
  );
  expect(entries).toHaveLength(1);
});
