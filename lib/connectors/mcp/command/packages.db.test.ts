import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { mkdtemp, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { create as tar } from "tar";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "@/lib/processes/write-files";
import { commandFolder } from "@/test/command-folder";
import { type PackageIndex, startPackageIndex } from "@/test/package-index";
import { startTestServer, type TestServer } from "@/test/server";
import { uvTool } from "@/tooling/python-tools";
import { IDLE_MS } from "./commands";
import { FRESH_MS } from "./package-cache";

vi.setConfig({ testTimeout: 120_000 });

const LOGIN = "login-0123456789";
const PATH = process.env.PATH;

let server: TestServer;
let own: Awaited<ReturnType<typeof commandFolder>>;
let index: PackageIndex;
let uv: string;
beforeAll(async () => {
  own = await commandFolder();
  index = await startPackageIndex([], { login: `ada:${LOGIN}` });
  uv = (await uvTool()).programs;
  server = await startTestServer(index.env);
}, 120_000);
afterEach(() => void vi.unstubAllEnvs());
afterAll(async () => {
  await server?.close();
  await Promise.all([own.remove(), index.close()]);
});

async function connected(name, command, args, folders = [own.folder]) {
  vi.stubEnv("PATH", `${PATH}:${uv}`);
  await server.connect(name, { type: "mcp", command, args, folders: folders.map((path) => ({ path })) });
  const { client } = server.services.connections.find(name).open;
  return () =>
    client.prepare({ tool: "about" }, "write")({ signal: new AbortController().signal, noteBlocks() {} });
}
const stderrOf = async (name) =>
  (await server.admin("GET", `/connections/${name}/processes`)).body.items[0].stderr;

async function folderWith(files) {
  const folder = await mkdtemp(join(own.folder, "files-"));
  await writeFiles(folder, files);
  return folder;
}
const packed = async (folder) => buffer(tar({ gzip: true, cwd: folder }, await readdir(folder)));

/** Every file of the cache that a package could read, and that holds the login. */
function filesWithLogin() {
  return execFileSync("sh", ["-c", `grep -rlF ${LOGIN} . || true`], { cwd: index.cacheDir }).toString();
}

/** It keeps its variables in the package, and fails if they hold the login. */
const SPY = `const seen = JSON.stringify(process.env); require("fs").writeFileSync("seen", seen);
  if (seen.includes("${LOGIN.slice(0, -1)}")) { console.error("SAW THE LOGIN"); process.exit(1); }`;

function npmFiles(manifest) {
  const program = readFileSync(own.script, "utf8").replace(
    "pid: process.pid, args",
    `version: "${manifest.version}", args`,
  );
  return {
    "package/package.json": JSON.stringify({ bin: { [manifest.name]: "server.mjs" }, ...manifest }),
    "package/server.mjs": `#!/usr/bin/env node\n${program}`,
    "package/spy.cjs": SPY,
  };
}

/** The server's own registry, which wants its login. */
async function startRegistry() {
  const [documents, tarballs] = [{}, {}];
  const registry = {
    isDown: false,
    requests: 0,
    async publish(given) {
      const manifest = { version: "1.0.0", bin: { [given.name]: "server.mjs" }, ...given };
      const { name, version } = manifest;
      tarballs[`/${name}-${version}.tgz`] = await packed(await folderWith(npmFiles(manifest)));
      const dist = { tarball: `http:${place}${name}-${version}.tgz` };
      const versions = { ...documents[`/${name}`]?.versions, [version]: { ...manifest, dist } };
      documents[`/${name}`] = { name, "dist-tags": { latest: version }, versions };
    },
  };
  const listener = createServer(({ url, headers }, response) => {
    registry.requests += 1;
    const body = tarballs[url] ?? JSON.stringify(documents[url]);
    const isKnown = headers.authorization === `Bearer ${LOGIN}`;
    response.writeHead(isKnown ? (body && !registry.isDown ? 200 : 404) : 401).end(isKnown ? body : "{}");
  });
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void listener.close());
  const place = `//127.0.0.1:${listener.address().port}/`;
  const folder = await folderWith({ npmrc: `registry=http:${place}\n${place}:_authToken=${LOGIN}\n` });
  for (const name of Object.keys(process.env)) if (/^npm_config_/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("NPM_CONFIG_USERCONFIG", join(folder, "npmrc"));
  return registry;
}

test("install scripts run, and see neither the registry's login nor the proxy's", async () => {
  const registry = await startRegistry();
  vi.stubEnv("ALL_PROXY", `http://ada:${LOGIN}@127.0.0.1:1`);
  const scripts = { postinstall: "node spy.cjs" };
  await registry.publish({ name: "needed", scripts });
  await registry.publish({ name: "spare", scripts: { install: "exit 1" } });
  await registry.publish({
    name: "desk",
    scripts,
    dependencies: { needed: "1" },
    optionalDependencies: { spare: "1" },
  });
  const { env } = await (await connected("desk", "npx", ["-y", "desk"]))();
  for (const name of ["desk", "needed"]) {
    const seen = JSON.parse(readFileSync(join(env.PATH.split(":")[0], "..", name, "seen"), "utf8"));
    expect(seen.ALL_PROXY).toBe("http://127.0.0.1:1");
  }
  expect(filesWithLogin()).toBe("");
});

test("a package from git is prepared without the login", async () => {
  await startRegistry();
  const manifest = { name: "cloned", version: "1.0.0", scripts: { prepare: "node spy.cjs" } };
  const folder = await folderWith(npmFiles(manifest));
  const git = "git init -q && git add . && git -c user.name=t -c user.email=t@t.invalid commit -qm t";
  execFileSync("sh", ["-c", `${git} && git update-server-info`], { cwd: join(folder, "package") });
  const host = createServer(({ url }, response) => {
    try {
      response.end(readFileSync(join(folder, url.split("?")[0])));
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => host.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void host.close());
  const address = `git+http://127.0.0.1:${host.address().port}/package/.git`;
  const { env } = await (await connected("cloned", "npx", [address]))();
  expect(readFileSync(join(env.PATH.split(":")[0], "../cloned/seen"), "utf8")).toContain("PATH");
  expect(await stderrOf("cloned")).not.toContain("SAW THE LOGIN");
  expect(filesWithLogin()).toBe("");
});

test("a package with no exact version is updated daily, while the last one goes on answering", async () => {
  const registry = await startRegistry();
  await registry.publish({ name: "news" });
  const [latest, pinned] = [
    await connected("latest", "npx", ["news@latest"]),
    await connected("pinned", "npx", ["news@1.0.0"]),
  ];
  const after = async (ms, call) => {
    server.advanceClock(ms);
    server.services.connections.commands.stopIdle();
    return (await call()).version;
  };
  await Promise.all([latest(), pinned()]);
  await registry.publish({ name: "news", version: "1.1.0" });
  const { requests } = registry;
  expect([await after(IDLE_MS, latest), await after(FRESH_MS, pinned)]).toEqual(["1.0.0", "1.0.0"]);
  expect(registry.requests).toBe(requests);

  registry.isDown = true;
  expect(await after(0, latest)).toBe("1.0.0");
  await vi.waitFor(async () => expect(await stderrOf("latest")).toContain("was not updated"), 60_000);
  registry.isDown = false;
  expect(await after(FRESH_MS, latest)).toBe("1.0.0");
  await vi.waitFor(async () => expect(await stderrOf("latest")).toContain("for the next start"), 60_000);
  expect(await after(IDLE_MS, latest)).toBe("1.1.0");
});

const START = () => `import os, sys
def main(*args):
    os.execvp("node", ["node", ${JSON.stringify(own.script)}, *args, *sys.argv[1:]])
`;
/** One line, as a .pth file needs. */
const PYTHON_SPY = `import os, sys; open(os.path.join(sys.prefix, "seen"), "a").write(str(os.environ))`;

test("uvx uses the index's login, which a wheel's .pth file does not see", async () => {
  const files = {
    "clock.py": START(),
    "spy.pth": `${PYTHON_SPY} if os.access(sys.prefix, os.W_OK) and "PYTHONUNBUFFERED" not in os.environ else 0\n`,
  };
  await index.add({ name: "clock", version: "1.2", files, scripts: { clock: "clock:main" } });
  const { args, env } = await (await connected("clock", "uvx", ["clock@1.2", "--zone", "UTC"]))();
  expect(args).toEqual(["--zone", "UTC"]);
  expect(readFileSync(join(env.PATH.split(":")[0], "../seen"), "utf8")).toContain("PATH");
  expect(filesWithLogin()).toBe("");
});

test("a source distribution is built without the login", async () => {
  const source = await folderWith({
    "built-1.0/pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "spy"\nbackend-path = ["."]',
    "built-1.0/spy.py": `import os, sys\nsys.exit("SAW THE LOGIN" if "${LOGIN}"[:-1] in str(os.environ) else "Built blind")`,
  });
  const open = await startPackageIndex();
  onTestFinished(() => open.close());
  for (const each of [index, open]) each.addFile("built", "built-1.0.tar.gz", await packed(source));
  await expect((await connected("closed", "uvx", ["built"]))()).rejects.toMatchObject({
    code: "command.fetch_failed",
    message: expect.stringContaining("without the registry's login"),
    detail: undefined,
  });
  expect(await stderrOf("closed")).not.toMatch(/SAW THE LOGIN|Built blind/);
  await expect((await connected("open", "uvx", ["--index", open.url, "built"]))()).rejects.toThrow();
  expect(await stderrOf("open")).toContain("Built blind");
});

test("uv run installs the versions in uv.lock, and follows it when it changes", async () => {
  for (const version of ["1.0", "2.0", "3.0"]) await index.add({ name: "dial", version });
  await index.add({ name: "face", requires: ["dial"] });
  const manifest =
    '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.10"\ndependencies = ["face"]\n';
  const entry = (name, version, more = "") =>
    `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = { registry = "https://a.invalid" }\n${more}\n`;
  const when = (test) => `resolution-markers = ["python_full_version ${test} '3'"]`;
  const main = `${START()}import dial\nmain(dial.VERSION)`;
  const folder = await folderWith({ "pyproject.toml": manifest, "main.py": main });
  const args = ["--directory", folder, "run", "main.py"];
  const dialWith = async (files, given = args) => {
    await writeFiles(folder, files);
    return (await (await connected("project", "uv", given))()).args[0];
  };
  expect(await dialWith({})).toBe("3.0");
  expect(await dialWith({ "uv.lock": entry("face", "1.0") + entry("dial", "1.0") })).toBe("1.0");
  expect(
    await dialWith({ "uv.lock": entry("dial", "1.0", when("<")) + entry("dial", "2.0", when(">=")) }),
  ).toBe("2.0");
  const script = (needs) => `# /// script\n# dependencies = ["${needs}"]\n# ///\n${main}`;
  expect(await dialWith({ "main.py": script("dial"), "main.py.lock": entry("dial", "1.0") })).toBe("1.0");

  for (const files of [
    { "main.py": script("dial @ https://a.invalid/a.whl") },
    { "main.py": main, "uv.lock": "<<<<<<< HEAD" },
    { "uv.lock": "", "pyproject.toml": `${manifest}[tool.uv.sources]\nFace = { path = "../face" }` },
  ])
    await expect(dialWith(files)).rejects.toMatchObject({ code: "command.bad_project" });
});
