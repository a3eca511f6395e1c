import { expect, test } from "vitest";
import { readSkillFolder } from "@/lib/formats/folder/read-skill-folder";

const RUN = {
  "main.py": "def run(params, context): ...\ndef first(params, context): ...\ndef http(p, c): ...\n",
};
const BUILT_IN = [{ action: "template", params: { value: "steps" } }];
const classes = (...names) => ({
  "executor.py": `from skill_framework import BaseSkill\n${names
    .map(
      (name) => `class ${name}(BaseSkill):\n    name = "${name}"\n    def execute(self, ${name}: int): ...\n`,
    )
    .join("")}`,
});

function read(fields, files) {
  const all = { "skill.json": JSON.stringify({ description: "D", ...fields }), ...files };
  const folder = new Map(Object.entries(all).map(([path, text]) => [path, Buffer.from(text)]));
  return readSkillFolder(folder, { folderName: "mine" }).document;
}

test.each([
  ["no steps", {}, RUN, { entry: "main.py" }],
  ["a result that only describes", { result: "A word" }, RUN, { entry: "main.py" }],
  [
    "steps that name functions",
    { steps: [{ action: "first" }] },
    RUN,
    { entry: "main.py", actions: ["first"] },
  ],
  [
    "a function named as a built-in",
    { steps: [{ action: "http" }] },
    RUN,
    { entry: "main.py", actions: ["$http"] },
  ],
  ["steps that only describe", { steps: [{ action: "look_up" }] }, RUN, { entry: "main.py" }],
  ["steps in prose", { steps: ["Look it up", "Answer"] }, RUN, { entry: "main.py" }],
  ["built-in steps", { steps: BUILT_IN }, RUN, { actions: ["template"] }],
  ["a main.ts", {}, { ...RUN, "main.ts": "export const run = () => 1;" }, {}],
  ["a mere script", { instructions: "Run it." }, { "main.py": "print(1)\n" }, {}],
  ["a main.py further down", { instructions: "Run it." }, { "scripts/main.py": RUN["main.py"] }, {}],
  ["needs_executor: false", { needs_executor: false, instructions: "Read it." }, RUN, {}],
  ["needs_executor: true", { needs_executor: true }, RUN, { waits: true }],
  ["nothing to call", {}, { "executor.py": "pass\n" }, { waits: true }],
  ["a class", {}, classes("other"), { entry: "executor.py" }],
])("a folder with %s", (_what, fields, files, expected) => {
  const { entry, steps, needs_executor } = read(fields, files);
  expect({ entry, actions: steps.map(({ action }) => action), waits: needs_executor }).toEqual({
    actions: [],
    ...expected,
  });
});

test("the class of the skill's name gives the schema, unless the manifest has one", () => {
  const fieldsOf = (fields) => Object.keys(read(fields, classes("other", "mine")).input_schema.properties);
  expect(fieldsOf({})).toEqual(["mine"]);
  expect(fieldsOf({ input: { given: "string" } })).toEqual(["given"]);
});
