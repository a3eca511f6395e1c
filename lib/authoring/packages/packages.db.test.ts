import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { runCommand } from "@/test/command";
import { type PackageIndex, startPackageIndex } from "@/test/package-index";
import { exportOf, startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";

vi.setConfig({ testTimeout: 120_000 });

let index: PackageIndex;
let server: TestServer;
let agent: TestAgent;

const code = (module: string) =>
  `import ${module}\n\ndef run(params, context):\n    return ${module}.VERSION\n`;
const using = (name: string, module: string, more = {}) => ({
  name,
  description: "Gives a package's version.",
  allowed_agents: ["*"],
  entry: "main.py",
  files: { "main.py": code(module), "requirements.txt": `${module}\n` },
  ...more,
});
const save = async (document, channel = "draft") =>
  (await server.admin("PUT", `/skills/${document.name}?channel=${channel}`, { body: document })).body;
const read = async (name: string, query = "") => (await server.admin("GET", `/skills/${name}${query}`)).body;
const folder = async (path: string) => (await server.admin("GET", `/folders?q=${path}`)).body.items[0];
const soon = (look: () => Promise<unknown>) => expect.poll(look, { timeout: 90_000, interval: 100 });

beforeAll(async () => {
  index = await startPackageIndex(["alpha", "beta", "gamma", "delta", "requests"].map((name) => ({ name })));
  server = await startTestServer(index.env);
  agent = await server.agent("support");
});
afterEach(() => {
  Object.assign(index, { isDown: false, gate: undefined });
});
afterAll(async () => {
  await server?.close();
  await index?.close();
});

test("a version keeps its lock through edits, until the newest are asked for, and a rollback gets its own", async () => {
  const first = await server.publish(
    using("kept", "alpha", { tests: [{ name: "old", input: {}, expect: { output: "1.0" } }] }),
  );
  await index.add({ name: "alpha", version: "2.0" });
  const asked = index.requests.length;
  await server.publish(using("kept", "alpha", { description: "Reworded." }));
  expect((await agent.call("kept")).output).toBe("1.0");
  expect(index.requests).toHaveLength(asked);

  await server.publish(using("kept", "alpha", { python_lock: "" }));
  expect((await agent.call("kept")).output).toBe("2.0");
  await server.admin("POST", "/skills/kept/publish", { body: { version: first.version } });
  expect((await agent.call("kept")).output).toBe("1.0");
});

test("an export carries its lock to another server, which installs it before any call", async () => {
  const { python_lock } = await read("kept");
  const cache = join(index.cacheDir, "other");
  const other = await startTestServer({ ...index.env, SKILLYARD_PACKAGE_CACHE: cache });
  try {
    const body = await exportOf(server);
    expect((await other.admin("POST", "/import?filename=a.zip", { body })).body.imported).toMatchObject([
      { channel: "stable" },
    ]);
    expect((await other.admin("GET", "/skills/kept")).body.python_lock).toBe(python_lock);
    await other.restart(() => rm(cache, { recursive: true }));
    const { catalogue, environments } = other.services;
    await soon(() => environments.isInstalled(catalogue.find("kept").stable.definition)).toBe(true);
  } finally {
    await other.close();
  }
});

test("a draft is saved while the index is away, and locked when it is tried or published", async () => {
  index.isDown = true;
  const draft = await save(using("later", "beta"));
  expect(draft.warnings).toMatchObject([{ path: "python_lock", code: "packages.index_away" }]);
  const publish = () => server.admin("POST", "/skills/later/publish", { body: { version: draft.version } });
  expect((await publish()).body.errors).toMatchObject([{ code: "packages.index_away" }]);
  index.isDown = false;
  expect(
    (await server.admin("POST", "/skills/later/try", { body: { version: draft.version } })).body.output,
  ).toBe("1.0");
  const { version } = (await publish()).body;
  expect((await agent.call("later")).output).toBe("1.0");
  expect((await read("later")).channels).toMatchObject({ stable: version, draft: null });
});

test("two edits that each add a package merge, and are locked together", async () => {
  const base = await read("later");
  const withBlock = `# /// script\n# dependencies = ["gamma"]\n# ///\n${code("beta")}`;
  const draft = await save({ ...base, version: undefined, files: { ...base.files, "main.py": withBlock } });
  await save(
    { ...base, version: undefined, files: { ...base.files, "requirements.txt": "beta\ndelta" } },
    "stable",
  );
  expect(
    (await server.admin("POST", "/skills/later/publish", { body: { version: draft.version } })).status,
  ).toBe(200);
  expect((await read("later")).python_lock.match(/^\w+==/gm)).toEqual(["beta==", "delta==", "gamma=="]);
});

test("a review finds faults and undeclared imports, and asks no index", async () => {
  const asked = index.requests.length;
  const review = async (document) => (await server.admin("POST", "/reviews", { body: { document } })).body;
  const files = { "main.py": `import yaml\n${code("typo")}`, "requirements.txt": "typo\n-e ." };
  const { blockers, advice } = await review(using("reviewed", "typo", { files }));
  expect(blockers).toMatchObject([{ path: "files.requirements.txt", line: 2 }]);
  expect(advice.filter(({ code }) => code === "packages.undeclared")).toMatchObject([
    { line: 1, message: expect.stringContaining('"pyyaml"') },
  ]);
  const sent = await save(using("reviewed", "typo", { python_lock: "# for: typo\n--find-links /" }));
  expect(sent.errors).toMatchObject([{ code: "packages.bad_lock" }]);
  expect(index.requests).toHaveLength(asked);
});

test("a folder's packages hold up neither the start nor other skills, and it makes one version", async () => {
  const disk = skillsFolder(server.config.skillsDir);
  const manifest = { description: "Gives a version.", entry: "main.py", allowed_agents: ["*"] };
  let open = () => {};
  index.gate = new Promise((resolve) => {
    open = resolve;
  });
  await server.restart(async () => {
    await disk.write("fetcher", { "skill.json": manifest, "main.py": code("requests") });
    await disk.write("plain", { "skill.json": { description: "Plain.", result: 1 } });
  });
  expect((await folder("plain")).outcome).toBe("published");
  await soon(() => folder("fetcher")).toMatchObject({
    outcome: "installing",
    messages: [expect.stringMatching(/^Resolving/)],
  });
  expect((await server.admin("GET", "/packages/progress?skill=fetcher")).body.work).toMatchObject([
    { stage: "resolving" },
  ]);
  open();
  await soon(() => folder("fetcher")).toMatchObject({ outcome: "published", version: "1.0.0" });

  await index.add({ name: "requests", version: "2.0" });
  const asked = index.requests.length;
  await server.restart();
  await server.admin("POST", "/folders/reload");
  expect(await folder("fetcher")).toMatchObject({ outcome: "published", version: "1.0.0" });
  await disk.write("fetcher", { "main.py": `${code("requests")}# Edited.\n` });
  await soon(() => folder("fetcher")).toMatchObject({ outcome: "published", version: "1.0.1" });
  expect((await (await server.agent("after")).call("fetcher")).output).toBe("1.0");
  expect(index.requests).toHaveLength(asked);

  await disk.write("fetcher", { "requirements.txt": "epsilon" });
  await soon(() => folder("fetcher")).toMatchObject({
    outcome: "failing",
    messages: [expect.stringContaining("no wheel of epsilon")],
  });
  await index.add({ name: "epsilon" });
  await server.admin("POST", "/folders/reload");
  await soon(() => folder("fetcher")).toMatchObject({ outcome: "published" });
  expect((await read("fetcher")).python_lock).toContain("requests==1.0");
});

test("the command locks a folder, shows progress, and reads the UTF-16 that PowerShell writes", async () => {
  const cwd = join(index.cacheDir, "work");
  await skillsFolder(cwd).write("local", {
    "skill.json": { description: "Local.", entry: "main.py" },
    "main.py": code("delta"),
  });
  await writeFile(join(cwd, "local", "requirements.txt"), Buffer.from("\uFEFFdelta==1.0\r\n", "utf16le"));
  const ran = await runCommand(["run", "./local", "--json"], { cwd, env: index.env });
  expect(ran.json.output).toBe("1.0");
  expect(ran.stderr).toMatch(/^local: (Resolving|Downloading|Installing)/);
  await writeFile(join(cwd, "local", "requirements.txt"), "delta>5");
  expect((await runCommand(["check", "local"], { cwd, env: index.env })).stdout).toContain(
    "no wheel of delta>5",
  );
});
