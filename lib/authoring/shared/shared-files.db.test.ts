import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ADMIN_TOKEN, startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";
import { zipOf } from "@/test/zip";

const PATIENTLY = { timeout: 30_000, interval: 100 };

let server: TestServer;
let disk: ReturnType<typeof skillsFolder>;
let agent: TestAgent;

beforeAll(async () => {
  server = await startTestServer();
  disk = skillsFolder(server.config.skillsDir);
  agent = await server.agent("desk");
});
afterAll(() => server.close());

const text = (value) => `export const value = ${value};`;
const using = (file) => ({
  "main.ts": `import { value } from "_shared/${file}"; export const run = () => value;`,
});
const expecting = (output) => [{ name: "gives it", expect: { output } }];
const reload = () => server.admin("POST", "/folders/reload");
const skill = async (name) => (await server.admin("GET", `/skills/${name}`)).body;
const output = async (name, input = {}) => (await agent.call(name, input)).output;
const put = async (name, body, channel = "stable") =>
  (await server.admin("PUT", `/skills/${name}?channel=${channel}`, { body })).body;
const rollBack = (name) => server.admin("POST", `/skills/${name}/publish`, { body: { version: "1.0.0" } });

async function share(file, value) {
  await disk.write("_shared", { [`${file}.ts`]: text(value) });
  await reload();
}

async function status(path) {
  const found = (await server.admin("GET", "/folders")).body.items.find((item) => item.path === path);
  return { outcome: found.outcome, text: found.messages.join(" ") };
}

async function inFolder(name, fields) {
  await disk.write(name, {
    ...using(name),
    "skill.json": { description: "From a file.", allowed_agents: ["*"], ...fields },
  });
  await reload();
}

const overApi = (name, fields) => server.publish({ name, files: using(name), ...fields });

describe.each([
  ["folder", inFolder],
  ["api", overApi],
])("a skill from the %s", (origin, create) => {
  async function start(what, fields = {}) {
    const name = `${origin}_${what}`;
    await share(name, 1);
    await create(name, fields);
    const said = async () => {
      const { outcome, text } = await status(origin === "folder" ? name : "_shared");
      return `${outcome} ${text}`;
    };
    return { name, said };
  }

  test("gets a version for each change of a file that it uses, and for no other", async () => {
    const { name } = await start("follows");
    await share("unused", `"${origin}"`);
    for (const [value, version] of [
      [2, "1.0.1"],
      [1, "1.0.0"],
      [3, "1.0.2"],
    ]) {
      await share(name, value);
      expect(await output(name)).toBe(value);
      expect(await skill(name)).toMatchObject({ version, shared_files: { [`${name}.ts`]: text(value) } });
    }
  });

  test("stays on its files while its tests or checks fail, and says so", async () => {
    const { name, said } = await start("tested", { tests: expecting(1) });
    await share(name, 2);
    expect(await said()).toMatch(/^failing.*The test "gives it" failed/);
    await share(name, "");
    expect(await said()).toMatch(new RegExp(`^failing.*files._shared/${name}.ts`));
    expect(await output(name)).toBe(1);
    await share(name, "2 - 1");
    expect((await skill(name)).shared_files).toEqual({ [`${name}.ts`]: text("2 - 1") });
  });

  test("gets its old files back by a rollback, and keeps them until someone takes the new", async () => {
    const { name } = await start("rolled");
    await share(name, 2);
    await rollBack(name);
    await reload();
    await server.restart();
    await share(name, 3);
    expect(await output(name)).toBe(1);
    expect((await status("_shared")).text).toContain(`"${name}" 1.0.0 stays on its own copy`);

    const read = await skill(name);
    expect(await put(name, read)).toMatchObject({ version: "1.0.0", warnings: [{ path: "shared_files" }] });
    await put(name, { ...read, description: "Reworded." });
    await put(name, { ...read, description: "Reworded again.", shared_files: undefined });
    await reload();
    expect(await output(name)).toBe(1);
    await put(name, { ...read, shared_files: {} });
    await share(name, 4);
    expect(await output(name)).toBe(4);
  });

  test.each(["draft", "staging"])("is held by a version in %s, which stays there", async (channel) => {
    const { name, said } = await start(channel);
    await put(name, { ...(await skill(name)), timeout_ms: 5_000 }, channel);
    await share(name, 2);
    expect((await skill(name)).channels).toEqual({
      draft: null,
      staging: null,
      stable: "1.0.0",
      [channel]: "1.0.1",
    });
    expect(await said()).toMatch(/1\.0\.1(, saved by| is in staging)/);
    const tried = await server.admin("POST", `/skills/${name}/try`, { body: { version: "1.0.1" } });
    expect([await output(name), tried.body.output]).toEqual([1, 1]);

    await server.admin("POST", `/skills/${name}/publish`, { body: { version: "1.0.1" } });
    await expect.poll(() => output(name), PATIENTLY).toBe(2);
    expect((await skill(name)).timeout_ms).toBe(5_000);
  });
});

test("a file gives no skill that needs an admin a new version", async () => {
  await share("root", 1);
  await overApi("root", { capabilities: { admin: true } });
  await share("root", 2);
  expect((await skill("root")).channels).toMatchObject({ stable: "1.0.0", draft: null });
});

test("a call that waits for approval runs with the files that it was asked of", async () => {
  await share("asked", 1);
  await overApi("asked", { approval: "human" });
  const { call_id } = await agent.call("asked");
  await share("asked", 2);
  expect((await skill("asked")).version).toBe("1.0.1");
  await server.admin("POST", `/approvals/${call_id}`, { body: { decision: "approve" } });
  await expect.poll(async () => (await server.logged({ call_id })).output, PATIENTLY).toBe(1);
});

test("a computed path reaches a file that is added later, but not through a wording edit after a rollback", async () => {
  await disk.write("_shared", { "texts/en.md": "Hello" });
  await reload();
  const main = 'export const run = ({ lang }, ctx) => ctx.readFile("_shared/texts/" + lang + ".md");';
  await server.publish({ name: "greets", input_schema: { lang: "string" }, files: { "main.ts": main } });
  await disk.write("_shared", { "texts/de.md": "Hallo" });
  await reload();
  expect(await output("greets", { lang: "de" })).toBe("Hallo");
  await rollBack("greets");
  await put("greets", { ...(await skill("greets")), description: "Reworded." });
  expect((await skill("greets")).shared_files).toEqual({ "texts/en.md": "Hello" });
});

test("an unsaved document is checked and tested with the files that saving it would pin", async () => {
  await share("unsaved", 1);
  const document = { name: "unsaved", description: "Not yet.", files: using("unsaved"), tests: expecting(1) };
  const ask = async (path, fields = {}) =>
    (await server.admin("POST", path, { body: { document: { ...document, ...fields } } })).body;
  const own = { shared_files: { "unsaved.ts": text(2) } };
  expect((await ask("/test-runs")).results).toMatchObject([{ passed: true }]);
  expect((await ask("/test-runs", own)).results).toMatchObject([{ passed: false }]);
  expect(await ask("/reviews", own)).toMatchObject({
    blockers: [],
    shared_files: { pinned: own.shared_files, current: { "unsaved.ts": text(1) } },
  });
});

test("an import that replaces a shared file gives its users new versions", async () => {
  const bring = async (value) =>
    server.admin("POST", "/import?filename=a.zip&overwrite=true", {
      body: await zipOf({ "_shared/brought.ts": text(value) }),
    });
  await bring(1);
  await overApi("brought", {});
  await overApi("brought_strict", { files: using("brought"), tests: expecting(1) });
  await inFolder("brought_folder", {});
  await disk.write("brought_folder", using("brought"));
  await reload();
  expect(JSON.stringify((await bring(2)).body.warnings)).toMatch(/brought_strict.*failed/);
  expect([await output("brought"), await output("brought_strict")]).toEqual([2, 1]);
  await expect.poll(() => output("brought_folder"), PATIENTLY).toBe(2);
});

test("an export runs as it did, where versions hold different texts of one path", async () => {
  await share("split", 1);
  for (const name of ["split_old", "split_new"]) await overApi(name, { files: using("split") });
  await share("split", 2);
  await rollBack("split_old");
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const zip = await fetch(`${server.url}/api/v1/export?names=split_old,split_new,greets`, { headers });
  const body = new Uint8Array(await zip.arrayBuffer());
  const { imported } = (await server.admin("POST", "/import?filename=a.zip", { body })).body;
  expect(imported.map(({ outcome }) => outcome)).toEqual(["unchanged", "unchanged", "unchanged"]);

  const other = await startTestServer();
  onTestFinished(other.close);
  await other.admin("POST", "/import?filename=a.zip", { body: await zipOf({ "_shared/split.ts": text(3) }) });
  await other.admin("POST", "/import?filename=a.zip", { body });
  const caller = await other.agent("desk");
  expect([(await caller.call("split_old")).output, (await caller.call("split_new")).output]).toEqual([1, 2]);
});
