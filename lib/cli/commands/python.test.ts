import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runCommand } from "@/test/command";
import { ADMIN_TOKEN, startTestServer, type TestServer } from "@/test/server";
import { root } from "@/tooling/build/locations";
import { emptyFolder, type ScratchFolder } from "@/tooling/empty-folder";

const FILES = {
  "shop/_shared/money.py": "def cents(units):\n    return units * 100\n",
  "shop/quote/SKILL.md": `---
name: quote
description: Prices an order.
input_schema: { sku: { type: string, required: true } }
dependencies: [get_stock]
tests:
  - { name: Prices, input: { sku: a }, expect: { output: { cents: 700 } } }
  - { name: Knows b, input: { sku: b } }
---
`,
  "shop/quote/executor.py": `from _shared.money import cents
from skill_framework import BaseSkill

class Quote(BaseSkill):
    name = "quote"

    def execute(self, sku):
        return {"cents": cents({"a": self.tools.get_stock("a").count}[sku])}
`,
  "shop/get_stock/skill.json": JSON.stringify({
    name: "get_stock",
    description: "Counts stock.",
    input_schema: { sku: { type: "string" } },
  }),
  "shop/get_stock/main.py": 'async def run(params, context):\n    return {"count": 7}\n',
  "tools.py": `from registry import skill

@skill(description="Adds two numbers.")
def add(a: int, b: int) -> int:
    return a + b

@skill(name="divide", description="Divides two numbers.")
def quotient(a: int, b: int) -> float:
    print("Dividing", a)
    return a / b
`,
};

let folder: ScratchFolder;
let server: TestServer;

async function write(files) {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder.path, path)), { recursive: true });
    await writeFile(join(folder.path, path), text);
  }
}

beforeAll(async () => {
  [folder, server] = await Promise.all([emptyFolder(), startTestServer()]);
  await write(FILES);
});
afterAll(() => Promise.all([server.close(), folder.remove()]));

const skillyard = (...args) =>
  runCommand(args, {
    cwd: folder.path,
    env: { SKILLYARD_URL: server.url, SKILLYARD_ADMIN_TOKEN: ADMIN_TOKEN },
  });

test("init --python makes a folder that passes, and its stubs stay out of the skill", async () => {
  const { json } = await skillyard("init", "greet", "--python", "--json");
  expect(json.files).toEqual(["SKILL.md", "main.py", "skillyard.pyi", "skill_framework.pyi", "registry.pyi"]);
  expect(await skillyard("check", "greet", "--strict")).toMatchObject({ code: 0 });
  expect((await skillyard("test", "greet")).stdout).toContain("2 passed, 0 failed");
  expect((await skillyard("push", "greet", "--json")).json.imported).toMatchObject([{ channel: "stable" }]);
  expect(Object.keys((await server.admin("GET", "/skills/greet")).body.files)).toEqual(["main.py"]);

  expect((await skillyard("init", "greet/more", "--python", "--json")).json.files).toEqual([
    "SKILL.md",
    "main.py",
  ]);
});

test("a class runs with its shared code and its neighbour, and a failing test shows its traceback", async () => {
  const { code, stdout } = await skillyard("test", "shop/quote");
  expect(code).toBe(1);
  expect(stdout).toMatch(/ok {4}Prices.*FAIL {2}Knows b.*File "executor.py", line 8, in execute.*KeyError/s);
});

test("a file of functions is checked, and one of them is run by name", async () => {
  expect((await skillyard("check", "tools.py", "--json")).json).toMatchObject({ ok: true, checked: 2 });
  expect(await skillyard("run", "tools.py")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("tools.py:add"),
  });
  expect(await skillyard("run", "tools.py:times")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("add, quotient"),
  });
  expect(await skillyard("run", "tools.py:quotient", "--args", '{"a": 1, "b": 0}')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /log: Dividing 1.*File "tools.py", line 10, in quotient.*ZeroDivisionError/s,
    ),
  });
});

test("check gives each error's file and line, also where only Python itself can tell", async () => {
  const manifest = '{"description": "Is broken."}';
  await write({
    "broken/syntax/skill.json": manifest,
    "broken/syntax/main.py": "import json\n\ndef run(params context):\n    return 1\n",
    "broken/scope/skill.json": manifest,
    "broken/scope/main.py": "def run(params, context):\n    await params\n",
    "broken/loose.py": "from registry import skill\n\n@skill\ndef add(a b):\n    pass\n",
  });
  const { code, stdout } = await skillyard("check", "broken");
  expect(code).toBe(1);
  expect(stdout).toMatch(/error: broken\/syntax\/main\.py:3:\d+: /);
  expect(stdout).toMatch(/error: broken\/scope\/main\.py:2:5: .*await/);
  expect(stdout).toMatch(/error: broken\/loose\.py:4:\d+: /);
});

test("a package that nothing declares is named, with the line to add", async () => {
  await write({
    "lacking/skill.json": '{"description": "Lacks a package.", "tests": [{"name": "Runs", "input": {}}]}',
    "lacking/main.py": "import dateutil\n\ndef run(params, context):\n    return 1\n",
  });
  for (const command of ["run", "test"])
    expect(await skillyard(command, "lacking")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/lacking\/main\.py:1: .*"python-dateutil" to requirements\.txt/),
    });
});

test("with no Python, check says what it could not do, and run what to install", async () => {
  const options = { cwd: root, env: { SKILLYARD_PYTHON: join(folder.path, "none") } };
  expect(await runCommand(["check", "skills/summarize_csv"], options)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/warning: .*SKILLYARD_PYTHON/),
  });
  const ran = await runCommand(["run", join(folder.path, "shop/get_stock")], options);
  expect(ran).toMatchObject({ code: 1, stdout: expect.stringContaining("SKILLYARD_PYTHON") });
  expect(ran.stdout).not.toContain("--connections");
});

test("every shape is pushed, and what is pulled runs and pushes back unchanged", async () => {
  await write({
    "shop/quote/SKILL.md": FILES["shop/quote/SKILL.md"].replace(/.*Knows b.*\n/, ""),
    "shop/tools.py": FILES["tools.py"],
  });
  const { imported } = (await skillyard("push", "shop", "--json")).json;
  expect(imported.map(({ name, channel }) => `${name} ${channel}`).sort()).toEqual(
    ["add", "divide", "get_stock", "quote"].map((name) => `${name} stable`),
  );
  expect((await skillyard("pull", "pulled")).code).toBe(0);
  expect(await readdir(join(folder.path, "pulled/_shared"))).toEqual(["money.py"]);
  expect(await readFile(join(folder.path, "pulled/quote/executor.py"), "utf8")).toBe(
    FILES["shop/quote/executor.py"],
  );
  expect((await skillyard("run", "pulled/add", "--args", '{"a": 1, "b": 2}', "--json")).json.output).toBe(3);
  const again = (await skillyard("push", "pulled", "--json")).json.imported;
  expect(new Set(again.map(({ outcome }) => outcome))).toEqual(new Set(["unchanged"]));
});
