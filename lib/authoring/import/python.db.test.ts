import { describe, expect, onTestFinished, test } from "vitest";
import { py } from "@/test/python-skill";
import { exportOf, startTestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";
import { zipOf } from "@/test/zip";

const manifest = (fields = {}) =>
  JSON.stringify({ description: "In Python.", allowed_agents: ["*"], ...fields });
const RUN = "def run(params, context):\n    return 'ran'\n";

const TOOLS = py(`
  from datetime import date, timedelta
  from registry import skill

  @skill(name="get_stock", description="Counts stock.", parameters={"sku": {"type": "string"}}, allowed_agents=["*"])
  def stock(sku):
      return {"sku": sku, "left": 3}

  @skill(allowed_agents=["*"])
  async def due_date(start: date, days: int = 30):
      """Says when a bill is due."""
      return start + timedelta(days=days)
`);

const LIBRARY = {
  "_shared/money.py": "from .rates import VAT\ndef gross(net):\n    return net * VAT\n",
  "_shared/rates.py": "VAT = 2\n",
  "price/skill.json": manifest({ input: { net: "number" }, steps: [{ action: "work_it_out" }] }),
  "price/main.py": py(`
    from _shared.money import gross
    from words import LABEL
    def run(params, context):
        return {"success": True, LABEL: gross(params["net"])}`),
  "price/words.py": "LABEL = 'gross'\n",
  "stepped/skill.json": manifest({
    steps: [
      { id: "a", action: "first" },
      { id: "b", action: "second", params: { n: "{{ steps.a }}" } },
    ],
  }),
  "stepped/main.py":
    "def first(params, context): return 20\ndef second(params, context): return params['n'] + 1\n",
  "reorder/SKILL.md":
    '---\ndescription: Reorders.\nallowed_agents: ["*"]\ndependencies: [get_stock]\neffect: read\n---\nCall it.',
  "reorder/executor.py": py(`
    from skill_framework import BaseSkill, skill_method
    class Reorder(BaseSkill):
        name = "reorder"
        @skill_method
        async def execute(self, sku: str, target: int = 10):
            return {"order": target - (await self.tools.get_stock(sku)).left}`),
  "tools.py": TOOLS,
};

const CALLS = { price: { net: "4" }, stepped: {}, reorder: { sku: "A" }, due_date: { start: "2026-01-31" } };
const OUTPUTS = [{ success: true, gross: 8 }, 21, { order: 7 }, "2026-03-02"];

async function serve(env) {
  const server = await startTestServer(env);
  onTestFinished(server.close);
  const agent = await server.agent("desk");
  const send = async (filename, body) =>
    (await server.admin("POST", `/import?filename=${filename}`, { body })).body;
  return {
    server,
    agent,
    send,
    bring: async (files) => send("skills.zip", await zipOf(files)),
    load: async (files) => {
      await skillsFolder(server.config.skillsDir).write("", files);
      const { items } = (await server.admin("POST", "/folders/reload")).body;
      return Object.fromEntries(items.map((item) => [item.path, item]));
    },
    outputs: async () =>
      (await Promise.all(Object.entries(CALLS).map(([name, input]) => agent.call(name, input)))).map(
        (answer) => answer.output ?? answer,
      ),
  };
}

describe("each shape runs with no edit", () => {
  test("from a zip, and again from its export", async () => {
    const first = await serve();
    const { imported, rejected } = await first.bring(LIBRARY);
    expect(rejected).toEqual([]);
    expect(imported.map(({ channel, why }) => why ?? channel)).toEqual(Array(5).fill("stable"));
    expect(await first.outputs()).toEqual(OUTPUTS);

    const exported = await exportOf(first.server);
    for (const again of [await first.send("all.zip", exported), await first.bring(LIBRARY)])
      expect(again.imported.map(({ outcome }) => outcome)).toEqual(Array(5).fill("unchanged"));
    const second = await serve();
    await second.send("all.zip", exported);
    expect(await second.outputs()).toEqual(OUTPUTS);
    for (const { name } of imported) {
      const [own, moved] = await Promise.all(
        [first, second].map(async ({ server }) => server.services.catalogue.find(name).stable),
      );
      expect(moved).toEqual(own);
    }
  });

  test("from the skills folder, which follows edits to shared and loose files", async () => {
    const { load, outputs } = await serve();
    const outcomes = Object.values(await load(LIBRARY)).map(({ outcome }) => outcome);
    expect(outcomes).toEqual(Array(6).fill("published"));
    expect(await outputs()).toEqual(OUTPUTS);
    await load({ "_shared/rates.py": "VAT = 3\n", "tools.py": TOOLS.replace('"left": 3', '"left": 4') });
    expect(await outputs()).toEqual([{ success: true, gross: 12 }, 21, { order: 6 }, "2026-03-02"]);
  });

  test("from a lone file, whose hints are checked", async () => {
    const { send, agent } = await serve();
    const { imported } = await send("tools.py", TOOLS);
    expect(imported).toMatchObject([
      { name: "get_stock", format: "python", channel: "stable" },
      { name: "due_date", format: "python", channel: "stable" },
    ]);
    expect((await agent.call("get_stock", { sku: "A" })).output).toEqual({ sku: "A", left: 3 });
    expect((await agent.call("due_date", { start: "soon" })).error.kind).toBe("invalid_arguments");
  });

  test("from a document that names no entry, which can be tested before it is saved", async () => {
    const { server, agent, send } = await serve();
    const tests = [{ name: "runs", input: {}, expect: { output: "ran" } }];
    const document = { description: "In Python.", allowed_agents: ["*"], files: { "main.py": RUN }, tests };
    const tested = await server.admin("POST", "/test-runs", {
      body: { document: { name: "a", ...document } },
    });
    expect(tested.body).toMatchObject({ results: [{ passed: true }] });
    await server.admin("PUT", "/skills/drafted?channel=draft", { body: document });
    expect((await server.admin("POST", "/skills/drafted/try", { body: {} })).body.output).toBe("ran");
    await send("skills.json", JSON.stringify([{ name: "listed", ...document }]));
    expect((await agent.call("listed")).output).toBe("ran");
  });
});

describe("code that cannot run stays a draft, and says why", () => {
  const LATIN = Buffer.from("# coding: latin-1\nWORD = 'café'\n", "latin1");
  const FAULTS = {
    own: [
      { "main.py": "import json\ndef run(params, context)\n    return 1\n" },
      "main.py: Line 2, column 25",
    ],
    module: [{ "main.py": `import part\n${RUN}`, "part.py": "a = 1\n\n  b = 2\n" }, "part.py: Line 3"],
    classy: [
      { "executor.py": "from skill_framework import BaseSkill\nclass A(BaseSkill:\n    name = 'classy'\n" },
      "executor.py: Line 2",
    ],
    old: [{ "main.py": "def run(params, context):\n    print 'hi'\n" }, "main.py: Line 2"],
    latin: [{ "main.py": Buffer.concat([LATIN, Buffer.from(RUN)]) }, "main.py is not UTF-8"],
    latin_part: [{ "main.py": `import part\n${RUN}`, "part.py": LATIN }, "part.py is not UTF-8"],
  };

  test("in an import", async () => {
    const { bring, server } = await serve();
    const folders = Object.entries(FAULTS).flatMap(([name, [files]]) =>
      Object.entries({ ...files, "skill.json": manifest() }).map(([path, text]) => [`${name}/${path}`, text]),
    );
    const { imported } = await bring({
      ...Object.fromEntries(folders),
      "tools.py": `${TOOLS}\nx = (1,\n`,
      "fine/skill.json": manifest(),
      "fine/main.py": RUN,
      "fine/unused.py": "print 'never loaded'\n",
    });
    const found = Object.fromEntries(imported.map((skill) => [skill.name, skill]));
    for (const [name, [, why]] of Object.entries({ ...FAULTS, due_date: [{}, "tools.py: Line 13"] }))
      expect.soft(found[name], name).toMatchObject({ channel: "draft", why: expect.stringContaining(why) });
    expect(found.fine.channel).toBe("stable");
    const { body } = await server.admin("POST", "/skills/own/publish", { body: { version: "1.0.0" } });
    expect(body.errors).toMatchObject([{ path: "files.main.py", code: "code.syntax" }]);
  });

  test("in the skills folder, where the last good version goes on", async () => {
    const { load, agent } = await serve();
    await load({ "own/skill.json": manifest(), "own/main.py": RUN });
    const { own } = await load({ "own/main.py": FAULTS.own[0]["main.py"] });
    expect(own).toMatchObject({ outcome: "failing", messages: [expect.stringContaining(FAULTS.own[1])] });
    expect((await agent.call("own")).output).toBe("ran");
  });

  test("with no Python, while other skills load", async () => {
    const { load, send } = await serve({ SKILLYARD_PYTHON: "/nowhere/python" });
    const folders = await load({
      "own/skill.json": manifest(),
      "own/main.py": RUN,
      "packaged/skill.json": manifest(),
      "packaged/main.py": RUN,
      "packaged/requirements.txt": "six\n",
      "other/skill.json": manifest({ result: "fine" }),
    });
    const advice = expect.stringMatching(/SKILLYARD_PYTHON.*3\.10|3\.10.*SKILLYARD_PYTHON/);
    expect(folders).toMatchObject({
      own: { outcome: "waiting", messages: [advice] },
      packaged: { outcome: "waiting", messages: [advice] },
      other: { outcome: "published" },
    });
    expect((await send("tools.py", TOOLS)).imported[0]).toMatchObject({ channel: "draft", why: advice });
  });
});

test("instructions that only carry a script stay instructions", async () => {
  const { bring, agent } = await serve();
  await bring({
    "guide/SKILL.md": '---\ndescription: Guides.\nallowed_agents: ["*"]\n---\nRun main.py.',
    "guide/main.py": "def run(path):\n    print(path)\n",
  });
  expect(JSON.stringify((await agent.call("guide")).output)).toContain("Run main.py.");
});
