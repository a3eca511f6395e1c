import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { startTestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";
import { zipOf } from "@/test/zip";
import { FOLDERS, IMPORTED } from "./python-folders";
import { FIXTURES, restoreFixture } from "./restore-fixture";

// The backup and the export were written by 0.1.0, where a skill in Python waited for an executor.
const FIXTURE = "0.1.0-python";
const WAITED = { plain: "python", described: "python", stepped: "python!", classy: "python", sent: "python" };

async function upgraded(folders = FOLDERS) {
  const { env } = await restoreFixture(FIXTURE);
  const disk = skillsFolder(loadConfig(env).skillsDir);
  for (const path of Object.keys(folders)) await disk.write(path, folders[path]);
  const server = await startTestServer(env);
  onTestFinished(server.close);
  return server;
}

const stableOf = async ({ services }) =>
  Object.fromEntries(
    (await services.db.skill.findMany({ include: { stable: true } })).map(({ name, stable }) => [
      name,
      stable && { runsPython: "entry" in JSON.parse(stable.document) },
    ]),
  );

async function publishDraft(server, name) {
  const { draft } = await server.services.db.skill.findUnique({
    where: { key: name },
    include: { draft: true },
  });
  return server.admin("POST", `/skills/${name}/publish`, { body: { version: draft.version } });
}

const AS_BEFORE = {
  ...Object.fromEntries(Object.keys(WAITED).map((name) => [name, null])),
  ...Object.fromEntries(["built_in", "carrier", "dud", "bound"].map((name) => [name, { runsPython: false }])),
};

test("no skill publishes itself, however often its files are read", async () => {
  const server = await upgraded();
  await skillsFolder(server.config.skillsDir).write("plain", { "notes.md": "Edited." });
  await server.restart();
  const { items } = (await server.admin("POST", "/folders/reload")).body;
  expect(await stableOf(server)).toEqual(AS_BEFORE);
  expect(items.find(({ path }) => path === "classy")).toMatchObject({
    outcome: "held",
    messages: expect.arrayContaining([expect.stringContaining("Try the draft, and publish it.")]),
  });
  expect((await (await server.agent("desk")).call("built_in")).output).toBe("steps");
});

test.each([
  ["with their folders", FOLDERS],
  ["with no folders", {}],
])("drafts that waited can be tried and published, %s", async (_how, folders) => {
  const server = await upgraded(folders);
  const agent = await server.agent("desk");
  for (const [name, output] of Object.entries(WAITED)) {
    expect
      .soft((await server.admin("POST", `/skills/${name}/try`, { body: {} })).body, name)
      .toMatchObject({ output });
    expect.soft(await publishDraft(server, name), name).toMatchObject({ status: 200 });
    expect.soft(await agent.call(name), name).toMatchObject({ output });
  }
});

test("a draft that waited runs in the playground", async () => {
  const server = await upgraded();
  await server.agent("desk");
  const body = { agent: "desk", message: "Run it", panes: [{ channel: "draft" }] };
  const { id } = (await server.admin("POST", "/playground/messages", { body })).body;
  const byHand = await server.admin("POST", `/playground/conversations/${id}/calls`, {
    body: { skill: "plain" },
  });
  expect(byHand.body).toMatchObject({ output: "python" });
});

test("once published, a skill follows its folder again", async () => {
  const server = await upgraded();
  await publishDraft(server, "plain");
  await skillsFolder(server.config.skillsDir).write("plain", {
    "main.py": "def run(params, context): return 2",
  });
  await server.admin("POST", "/folders/reload");
  expect((await (await server.agent("desk")).call("plain")).output).toBe(2);
});

test("importing a waiting draft's files again makes it run", async () => {
  const server = await upgraded();
  await server.admin("POST", "/import?filename=skills.zip", { body: await zipOf(IMPORTED) });
  expect((await server.admin("POST", "/skills/sent/try", { body: {} })).body.output).toBe("python");
});

test("its export imports as it was, and the drafts can be published", async () => {
  const server = await startTestServer();
  onTestFinished(server.close);
  const body = readFileSync(join(FIXTURES, `${FIXTURE}.zip`));
  expect((await server.admin("POST", "/import?filename=skills.zip", { body })).body.rejected).toEqual([]);
  expect(await stableOf(server)).toMatchObject({ plain: null, carrier: { runsPython: false } });
  const agent = await server.agent("desk");
  for (const [name, output] of Object.entries(WAITED)) {
    await publishDraft(server, name);
    expect.soft(await agent.call(name), name).toMatchObject({ output });
  }
});
