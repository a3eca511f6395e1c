import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startTestServer, type TestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";
import { inTurn } from "./in-turn";
import { loadDirectory } from "./load-directory";

const PATIENTLY = { timeout: 30_000, interval: 100 };

let server: TestServer;
let disk: ReturnType<typeof skillsFolder>;
let agent: Awaited<ReturnType<TestServer["agent"]>>;

beforeAll(async () => {
  server = await startTestServer();
  disk = skillsFolder(server.config.skillsDir);
  agent = await server.agent("desk");
});
afterAll(() => server.close());

const write = (folder, fields = {}, files = {}) =>
  disk.write(folder, {
    ...files,
    "skill.json": { description: "From a file.", result: "file", allowed_agents: ["*"], ...fields },
  });
const skill = async (name) => (await server.admin("GET", `/skills/${name}`)).body;
const publish = (name, version) => server.admin("POST", `/skills/${name}/publish`, { body: { version } });
const saveDraft = (name) => server.admin("PUT", `/skills/${name}`, { body: { description: "Mine." } });
const reload = () => server.admin("POST", "/folders/reload");
const auditCount = () => server.services.db.auditEvent.count();

async function status(path) {
  const { items } = (await server.admin("GET", "/folders?limit=500")).body;
  const found = items.find((item) => item.path === path);
  return found && { ...found, text: found.messages.join(" ") };
}

async function load(folder, fields, files) {
  await write(folder, fields, files);
  await inTurn(() => loadDirectory(server.services));
  return status(folder);
}

const becomes = (path, outcome) =>
  expect.poll(async () => (await status(path))?.outcome, PATIENTLY).toBe(outcome);

describe("a new folder", () => {
  test("that names no agent is closed to all", async () => {
    expect((await load("unnamed", { allowed_agents: undefined })).outcome).toBe("published");
    expect((await skill("unnamed")).allowed_agents).toEqual([]);
    expect((await agent.call("unnamed")).output).toBeUndefined();
  });

  test("is published as soon as it appears, and follows its file", async () => {
    await write("greet");
    await becomes("greet", "published");
    expect((await agent.call("greet")).output).toBe("file");
    await write("greet", { result: "changed" });
    await expect.poll(async () => (await agent.call("greet")).output, PATIENTLY).toBe("changed");
  });

  test("loads after the skills that it depends on", async () => {
    await write("a_outer", { dependencies: ["z_inner"] });
    await load("z_inner");
    expect(await status("a_outer")).toMatchObject({ outcome: "published", messages: [] });
    expect((await skill("a_outer")).capabilities).toEqual({ skills: ["z_inner"] });
  });

  test("waits for a connection and a skill, and is published once they appear", async () => {
    const waiting = await load("needy", { dependencies: ["crm", "helper"] });
    expect(waiting).toMatchObject({ outcome: "waiting", text: expect.stringMatching(/"crm".*"helper"/) });
    expect((await skill("needy")).channels).toMatchObject({ draft: "1.0.0", stable: null });
    await server.connect("crm", { type: "http", base_url: server.url });
    await server.publish({ name: "helper" });
    await becomes("needy", "published");
    expect(await skill("needy")).toMatchObject({
      capabilities: { connections: ["crm"], skills: ["helper"] },
      channels: { draft: null },
    });
  });

  test("stays a draft while a function is missing or a test fails", async () => {
    const fields = {
      steps: [{ id: 1, action: "count" }],
      result: null,
      tests: [{ name: "counts", expect: { output: 3 } }],
    };
    const code = (value) => ({ "main.ts": `export const count = () => ${value};` });
    expect(await load("counter", fields)).toMatchObject({
      outcome: "failing",
      text: expect.stringContaining('"count"'),
    });
    expect((await load("counter", fields, code(2))).text).toContain('The test "counts" failed');
    expect((await skill("counter")).channels.stable).toBeNull();
    expect((await load("counter", fields, code(3))).outcome).toBe("published");
  });

  test("never passes Python off as a working skill", async () => {
    expect((await load("snake", { result: null }, { "executor.py": "pass" })).text).toContain(
      "needs an executor",
    );
    expect((await skill("snake")).channels.stable).toBeNull();
  });

  test.each([
    ["root", { requires_admin: true }],
    ["wipe", { effect: "destructive", approval: "none" }],
  ])("%s waits for an admin", async (name, fields) => {
    expect((await load(name, fields)).outcome).toBe("needs_admin");
    await publish(name, "1.0.0");
    await becomes(name, "published");
    expect((await load(name, { ...fields, result: 2 })).outcome).toBe("needs_admin");
  });

  test("is refused above the ceiling, until that is raised", async () => {
    const setCeiling = (network) =>
      server.admin("PATCH", "/settings/runtime", { body: { capability_ceiling: { network } } });
    await setCeiling([]);
    const refused = await load("roamer", { requires_network: true });
    expect(refused).toMatchObject({ outcome: "refused", text: expect.stringContaining("ceiling") });
    expect((await skill("roamer")).status).toBe(404);
    await setCeiling(["*"]);
    await becomes("roamer", "published");
  });

  test("that is broken is listed first, and stops nothing", async () => {
    await disk.write("torn", { "skill.json": "{" });
    expect((await load("whole")).outcome).toBe("published");
    const { items } = (await reload()).body;
    expect(items[0]).toMatchObject({
      path: "torn",
      outcome: "broken",
      messages: [expect.stringContaining("line 1")],
    });
  });
});

describe("an operator's work", () => {
  test("a published edit stays, until they publish the file's draft", async () => {
    await load("edited");
    await server.publish({ name: "edited", result: "mine" });
    await reload();
    expect((await status("edited")).outcome).toBe("superseded");
    expect((await load("edited", { result: 2 })).outcome).toBe("held");
    expect(await skill("edited")).toMatchObject({
      result: "mine",
      channels: { stable: "1.0.1", draft: "1.0.2" },
    });
    await publish("edited", "1.0.2");
    expect((await load("edited", { result: 3 })).outcome).toBe("published");
  });

  test("a rollback stays", async () => {
    await load("rolled");
    await load("rolled", { result: 2 });
    await publish("rolled", "1.0.0");
    await reload();
    expect((await load("rolled", { result: 3 })).text).toContain("rolled back to 1.0.0");
    expect((await skill("rolled")).channels).toMatchObject({ stable: "1.0.0", draft: "1.0.2" });
  });

  test("a file that is put back is not taken for a rollback", async () => {
    for (const result of [1, 2, 1, 3]) {
      await load("reverted", { result });
      expect((await skill("reverted")).result).toBe(result);
    }
  });

  test("a draft is displaced only by a real change, and is then named", async () => {
    await load("drafted");
    await saveDraft("drafted");
    await reload();
    expect((await skill("drafted")).channels.draft).toBe("1.0.1");
    for (const result of [2, 3])
      expect((await load("drafted", { result })).text).toContain("The draft 1.0.1");
    expect((await skill("drafted")).channels).toMatchObject({ stable: "1.0.0", draft: "1.0.3" });
    expect((await skill("drafted?version=1.0.1")).description).toBe("Mine.");
  });

  test("a draft is not displaced when what the file waited for appears", async () => {
    await load("patient", { dependencies: ["late"] });
    await saveDraft("patient");
    await server.publish({ name: "late" });
    await reload();
    await reload();
    expect((await skill("patient")).channels).toMatchObject({ stable: null, draft: "1.0.1" });
  });

  test("their own skill keeps its name, its version and its access", async () => {
    await server.publish({ name: "Theirs", allowed_agents: [] });
    expect((await load("theirs")).outcome).toBe("refused");
    expect((await load("theirs", { name: "Theirs" })).outcome).toBe("held");
    expect(await skill("Theirs")).toMatchObject({ allowed_agents: [], channels: { stable: "1.0.0" } });
  });
});

test("removing a folder removes nothing", async () => {
  await load("gone");
  await disk.remove("gone");
  await becomes("gone", undefined);
  expect((await agent.call("gone")).output).toBe("file");
});

test("of two folders with one name the higher version wins, and keeps winning when it is removed", async () => {
  await load("old", { name: "twin", version: "1.9", result: "old" });
  const winner = await load("new", { name: "twin", version: "1.10", result: "new" });
  const text = expect.stringMatching(/new \(1\.10\.0\).*old \(1\.9\.0\)/);
  expect(winner).toMatchObject({ outcome: "published", text });
  expect(await status("old")).toMatchObject({ outcome: "duplicate", text });
  await disk.remove("new");
  await reload();
  expect((await skill("twin")).result).toBe("new");
});

test("several replicas loading at once store one version", async () => {
  await write("raced");
  await Promise.all([1, 2, 3].map(() => loadDirectory(server.services)));
  expect(
    await server.services.db.auditEvent.count({ where: { subject: "raced", action: "skill.published" } }),
  ).toBe(1);
  expect(await server.services.db.skillVersion.count({ where: { skill: { name: "raced" } } })).toBe(1);
});

test("a slow load does not put its older files back over a later one", async () => {
  const slow = "export const run = () => new Promise((resolve) => setTimeout(resolve, 2000, 1));";
  await write(
    "overtaken",
    { result: null, tests: [{ name: "slow", expect: { output: 1 } }] },
    { "main.ts": slow },
  );
  const first = reload();
  await sleep(500);
  await write("overtaken", { result: null }, { "main.ts": "export const run = () => 2;" });
  await Promise.all([first, reload()]);
  expect((await agent.call("overtaken")).output).toBe(2);
});

test("a restart changes nothing, and loads a new folder before it is ready", async () => {
  await reload();
  const before = await auditCount();
  await server.restart();
  expect(await auditCount()).toBe(before);
  await write("early");
  await server.restart();
  expect(server.services.catalogue.find("early")?.stable).toBeDefined();
});

test("a viewer may look but not reload", async () => {
  const { token } = (await server.admin("POST", "/tokens", { body: { name: "look", role: "viewer" } })).body;
  expect((await server.client(token)("GET", "/folders")).status).toBe(200);
  expect((await server.client(token)("POST", "/folders/reload")).status).toBe(403);
});
