import { existsSync } from "node:fs";
import { mkdir, readFile, rename, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { create as tar } from "tar";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { secretHider } from "@/lib/authoring/export/hide-secrets";
import { testConnection } from "@/lib/connectors/test-connection";
import { commandFolder } from "@/test/command-folder";
import { until } from "@/test/eventually";
import { rolloutOf } from "@/test/rollouts";
import { startTestServer, type TestAgent, type TestServer } from "@/test/server";
import { IDLE_MS, MAX_RUNNING_COMMANDS } from "./commands";
import { getProcesses } from "./get-processes";
import { FETCH_MS } from "./install-order";
import { GREETING_MS } from "./run";
import { FIRST_PAUSE_MS } from "./supervisor";

const KEY = "key-0123456789abcdef";

let server: TestServer;
let agent: TestAgent;
let own: Awaited<ReturnType<typeof commandFolder>>;
let other: typeof own;
let cache: typeof own;
beforeAll(async () => {
  [own, other, cache] = await Promise.all([commandFolder(), commandFolder(), commandFolder()]);
  server = await startTestServer({
    SKILLYARD_PACKAGE_CACHE: cache.folder,
    SKILLYARD_PROCESS_MEMORY_MB: "250",
  });
  agent = await server.agent("support");
});
afterAll(async () => {
  await server?.close();
  await Promise.all([own, other, cache].map(({ remove }) => remove()));
});

const settingsOf = (more = {}) => ({
  type: "mcp",
  command: "node",
  args: [own.script],
  env: { API_KEY: KEY },
  folders: [{ path: own.folder }],
  ...more,
});
const put = (name, settings) => server.admin("PUT", `/connections/${name}`, { body: settings });
const tried = async (settings) =>
  (await server.admin("POST", "/connections/trial/test", { body: { settings } })).body;
const processOf = async (name) => (await server.admin("GET", `/connections/${name}/processes`)).body.items[0];
const isAlive = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

function toolsOf(name) {
  return (tool, input = {}, more = {}) =>
    server.services.connections.find(name).open.client.prepare({ tool, arguments: input }, "write")({
      signal: new AbortController().signal,
      noteBlocks: () => {},
      ...more,
    });
}

async function connected(name, more = {}) {
  await server.connect(name, settingsOf(more));
  return toolsOf(name);
}

async function listening(answer) {
  const listener = createServer(answer);
  await new Promise((resolve) => listener.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    listener.closeAllConnections();
    listener.close();
  });
  return listener.address().port;
}

test("a command's tools are imported and called, with no secret in a result and no write in a dry run", async () => {
  await connected("desk", {
    args: [own.script, `--key=\${API_KEY}`, `\${HOME}`],
    env: { API_KEY: KEY, DEBUG: "1", NODE_ENV: "production" },
    folders: [{ path: own.folder, read_only: false }],
  });
  expect(await processOf("desk")).toBeUndefined();
  const body = { reading: ["about", "long"], prompts: true, allowed_agents: ["*"] };
  expect((await server.admin("POST", "/connections/desk/import", { body })).body.imported).toHaveLength(13);
  const { output } = await agent.call("about");
  expect(output.args).toEqual(["--key=[hidden]", `\${HOME}`]);
  expect(output.env).toMatchObject({ API_KEY: "[hidden]", DEBUG: "1", NODE_ENV: "production" });
  expect(Object.keys(output.env).filter((name) => /^(SKILLYARD|VITEST)/.test(name))).toEqual([]);
  const long = await agent.request("POST", "/skills/long/call", {
    body: '{"input":{"id":12345678901234567890}}',
  });
  expect(long.body.output).toEqual({ id: "12345678901234567890" });
  const path = join(own.folder, "dry");
  expect((await agent.call("write", { path }, { dry_run: true })).status).toBe("succeeded");
  expect(existsSync(path)).toBe(false);
  expect(await processOf("desk")).toMatchObject({
    state: "running",
    stderr: expect.stringContaining("Listening"),
  });
});

test("a shadow run sends the command no write", async () => {
  await connected("shadowed", { folders: [{ path: own.folder, read_only: false }] });
  const [live, staged] = [join(own.folder, "live"), join(own.folder, "staged")];
  const noting = (path) => ({
    name: "note",
    approval: "none",
    steps: [
      { id: "go", action: "mcp", connection: "shadowed", params: { tool: "write", arguments: { path } } },
    ],
  });
  await server.publish(noting(live));
  const rollout = rolloutOf(server, "note");
  await rollout.stage(noting(staged), { auto: false });
  await rollout.traffic(agent, 2);
  expect((await rollout.until(({ pairs }) => pairs >= 2)).losses).toBe(2);
  expect([await readFile(live, "utf8"), existsSync(staged)]).toEqual(["xx", false]);
});

test("it sees only its folders, as its roots too, and has the network only if told", async () => {
  const port = await listening();
  const call = await connected("closed");
  expect(await call("read", { path: other.script })).toEqual({ refused: "EACCES" });
  expect(await call("write", { path: own.script })).toEqual({ refused: "EACCES" });
  expect(await call("reach", { port })).toEqual({ refused: "EACCES" });
  expect((await call("roots")).roots.map(({ uri }) => uri)).toEqual([`file://${own.folder}`]);
  const { pid } = await call("about");

  await connected("closed", {
    network: true,
    folders: [{ path: own.folder }, { path: other.folder, read_only: false }],
  });
  expect(await call("reach", { port })).toEqual({ ok: true });
  expect(await call("write", { path: join(other.folder, "note") })).toEqual({ ok: true });
  await until(() => !isAlive(pid));
  const next = await call("about");
  await server.admin("DELETE", "/connections/closed");
  await until(() => !isAlive(next.pid));
});

test("calls share one process, which neither a cancelled call nor an oversized answer ends", async () => {
  const call = await connected("shared");
  const giveUp = new AbortController();
  const [kept, dropped] = [call("hold"), call("hold", {}, { signal: giveUp.signal })];
  await until(async () => (await call("about")).held === 2);
  giveUp.abort(new Error("Given up."));
  await expect(dropped).rejects.toThrow("Given up.");
  await expect(call("huge")).rejects.toMatchObject({ kind: "limit", code: "service.too_large" });
  const heard = [];
  await call("count", {}, { onProgress: (progress) => heard.push(progress) });
  expect(heard).toMatchObject([{ progress: 1, total: 2 }]);
  const { pid, cancelled } = await call("about");
  expect(cancelled).toHaveLength(1);
  await call("release");
  expect(await kept).toEqual({ pid });
});

test("a call whose process died is not sent again, and only an admin reads what it printed", async () => {
  await connected("frail", { folders: [{ path: own.folder, read_only: false }] });
  const path = join(own.folder, "crashes");
  await server.publish({
    name: "fall",
    approval: "none",
    steps: [
      {
        id: "go",
        action: "mcp",
        connection: "frail",
        params: { tool: "crash", arguments: { path } },
        retry: { attempts: 3 },
      },
    ],
  });
  const fallen = await agent.call("fall");
  expect(fallen.error).toMatchObject({
    code: "command.died",
    message: expect.stringMatching(/not sent again.*An admin can read/),
  });
  expect(await readFile(path, "utf8")).toBe("x");
  expect(JSON.stringify(await server.logged(fallen))).not.toContain("Lost the key");
  expect((await processOf("frail")).state).toBe("failed");
  expect((await toolsOf("frail")("about")).pid).toBeGreaterThan(0);
  expect((await processOf("frail")).stderr).toContain("Lost the key [hidden]");
  const { items } = await getProcesses(
    server.services,
    { role: "operator", teams: ["default"] },
    { name: "frail" },
  );
  expect(items).toEqual([{ state: "running", since: expect.any(String), replica: expect.any(String) }]);

  await server.restart();
  expect(await processOf("frail")).toMatchObject({
    state: "stopped",
    stderr: expect.stringContaining("Lost the key"),
  });
  expect(JSON.stringify(await server.services.db.commandState.findMany())).not.toContain("Lost");
});

test("a process that passes a limit fails its call, and the next call gets another", async () => {
  const call = await connected("greedy");
  await expect(call("swell")).rejects.toMatchObject({
    kind: "limit",
    unchanged: false,
    message: expect.stringContaining("250 MB"),
  });
  expect((await call("about")).held).toBe(0);
});

test("only an admin reads what a failed start printed, and no variable's value is in it", async () => {
  const broken = { args: [own.script, "broken"], env: { API_KEY: "1", WORD: "Listening" } };
  await connected("stillborn", broken);
  await server.publish({
    name: "wake",
    approval: "none",
    steps: [{ id: "go", action: "mcp", connection: "stillborn", params: { tool: "about" } }],
  });
  const seen = [
    await testConnection(server.services, { role: "operator", teams: ["default"] }, { name: "stillborn" }),
  ];
  // The last of these are refused by the pause.
  for (let count = 0; count < 4; count++) seen.push(await server.logged(await agent.call("wake")));
  expect(JSON.stringify(seen)).toContain("exited with code 3");
  expect(JSON.stringify(seen)).not.toMatch(/Lost the key|on stdio/);
  const saved = (await server.admin("POST", "/connections/stillborn/test")).body;
  for (const text of [
    saved.detail,
    (await tried(settingsOf(broken))).detail,
    (await processOf("stillborn")).stderr,
  ]) {
    expect(text).toContain("[hidden] on stdio");
    expect(text).toContain("Lost the key");
  }
});

test("a command that keeps crashing is paused", async () => {
  const call = await connected("broken", { args: [own.script, "broken"] });
  const died = { code: "command.died", unchanged: true };
  for (let count = 0; count < 3; count++) await expect(call("about")).rejects.toMatchObject(died);
  await expect(call("about")).rejects.toMatchObject({ code: "command.paused" });
  server.advanceClock(FIRST_PAUSE_MS);
  await expect(call("about")).rejects.toMatchObject(died);
});

test("a server that never answers its greeting is stopped", async () => {
  const call = await connected("silent", { args: [own.script, "silent"] });
  const wait = setTimeout;
  const hurried = vi
    .spyOn(globalThis, "setTimeout")
    .mockImplementation((work, ms, ...rest) => wait(work, ms === GREETING_MS ? 200 : ms, ...rest));
  onTestFinished(() => hurried.mockRestore());
  await expect(call("about")).rejects.toMatchObject({ code: "command.silent", unchanged: true });
});

test("an idle process stops, and a busy one does not", async () => {
  const [idle, busy] = [await connected("idle"), await connected("busy")];
  const held = busy("hold");
  const [{ pid }] = await Promise.all([idle("about"), busy("about")]);
  server.advanceClock(IDLE_MS);
  await until(() => !isAlive(pid));
  expect((await processOf("idle")).state).toBe("stopped");
  expect(await busy("release")).toEqual({ released: 1 });
  await held;
  expect((await idle("about")).pid).not.toBe(pid);
});

test("the longest idle process makes room, and busy ones do not", async () => {
  const { commands } = server.services.connections;
  server.advanceClock(IDLE_MS);
  commands.stopIdle();
  const busy = Array.from({ length: MAX_RUNNING_COMMANDS }, () => ({ idleSince: undefined }));
  onTestFinished(() => busy.forEach((each) => void commands.leave(each)));
  for (const each of busy.slice(1)) commands.admit(each);
  const [first, second] = [await connected("first"), await connected("second")];
  const { pid } = await first("about");
  const held = second("hold");
  await until(() => !isAlive(pid));
  await expect(first("about")).rejects.toMatchObject({ code: "command.crowded", unchanged: true });
  await second("release");
  await held;
});

test("Skillyard's own folders are refused, when it is saved and when it starts", async () => {
  const { dataDir, appRoot, skillsDir } = server.config;
  const link = join(other.folder, "link");
  await symlink(dataDir, link);
  const paths = [
    "/",
    "/proc/self",
    tmpdir(),
    homedir(),
    dataDir,
    join(appRoot, "lib"),
    skillsDir,
    cache.folder,
    link,
    "here",
    "/nowhere",
  ];
  const box = await server.services.confinement.open();
  onTestFinished(() => box.close());
  for (const folder of [
    ...[...paths, box.scratch].map((path) => ({ path })),
    { path: "/usr/lib", read_only: false },
  ]) {
    const { body } = await put("wide", settingsOf({ folders: [folder] }));
    expect(body.errors, folder.path).toMatchObject([{ path: "folders.0.path" }]);
  }
  const path = join(other.folder, "swapped");
  await mkdir(path);
  const call = await connected("swapped", { folders: [{ path: own.folder }, { path }] });
  await rename(path, `${path}.old`);
  await symlink(dataDir, path);
  await expect(call("about")).rejects.toMatchObject({ code: "command.guarded_folder" });
});

test("a folder given through a link is stored as its target, and moving the link grants nothing", async () => {
  const link = join(other.folder, "current");
  await symlink(own.folder, link);
  const linked = { args: [join(link, "server.mjs")], folders: [{ path: `${link}/` }], cwd: link };
  expect((await tried(settingsOf(linked))).ok).toBe(true);
  const call = await connected("linked", linked);
  expect((await server.admin("GET", "/connections/linked")).body.settings.folders).toMatchObject([
    { path: own.folder },
  ]);
  expect(await call("read", { path: join(link, "server.mjs") })).toHaveProperty("ok");

  const path = join(other.folder, "plain");
  await mkdir(path);
  const moved = await connected("moved", { folders: [{ path: own.folder }, { path }] });
  await rename(link, `${link}.old`);
  await rename(path, `${path}.old`);
  await Promise.all([symlink(other.folder, link), symlink(other.folder, path)]);
  expect(await call("read", { path: join(link, "server.mjs") })).toEqual({ refused: "EACCES" });
  await expect(moved("about")).rejects.toMatchObject({ code: "command.linked_folder" });
});

test("stored secrets stay hidden, and do not follow a change of what runs", async () => {
  const args = [own.script, "postgres://ada:s3cret-word@db.invalid/shop"];
  await connected("kept", { args });
  const { body } = await server.admin("GET", "/connections/kept");
  expect(secretHider(server.services.connections)(`${KEY} s3cret-word`)).toBe("[hidden] [hidden]");
  const audit = await server.admin("GET", "/audit");
  expect(JSON.stringify([body, audit.body])).not.toMatch(/s3cret|key-0123/);
  for (const change of [
    { command: "python3" },
    { args: [other.script, "[hidden]"] },
    { env: { API_KEY: "[hidden]", NODE_OPTIONS: "-r x" } },
  ])
    expect((await put("kept", { ...body.settings, ...change })).body.errors).toMatchObject([
      { code: "secret.command_changed" },
    ]);
  expect((await put("kept", { ...body.settings, network: true })).status).toBe(200);
  expect(await toolsOf("kept")("about")).toMatchObject({ args: [args[1]], env: { API_KEY: KEY } });
  expect((await put("kept", settingsOf({ url: "https://a.invalid" }))).body.errors).toMatchObject([
    { path: "url" },
  ]);
  expect((await put("kept", { type: "mcp" })).body.errors).toMatchObject([{ code: "mcp.no_address" }]);
});

test("what cannot start says what to do", async () => {
  expect((await tried(settingsOf({ folders: [] }))).message).toContain(
    `Add ${own.folder} to the connection's folders`,
  );
  expect((await tried(settingsOf({ args: [own.script, other.folder] }))).message).toContain(
    `cannot see ${other.folder}`,
  );
  expect((await tried(settingsOf({ command: "sh", args: ["-c", "exec node server.mjs"] }))).ok).toBe(true);
  expect((await tried(settingsOf({ command: "docker" }))).message).toContain("give its url");
  expect((await tried(settingsOf({ command: "no-such-server" }))).message).toContain("Install it");
  expect((await tried(settingsOf({ command: "cmd", args: ["/c", "node", "server.mjs"] }))).ok).toBe(true);
});

test("a fetch that hangs is stopped", async () => {
  const late = new AbortController();
  const timeout = AbortSignal.timeout;
  const hurried = vi
    .spyOn(AbortSignal, "timeout")
    .mockImplementation((ms) => (ms === FETCH_MS ? late.signal : timeout(ms)));
  onTestFinished(() => hurried.mockRestore());
  const port = await listening(() => late.abort());
  const { message } = await tried({
    type: "mcp",
    command: "npx",
    args: [`--registry=http://127.0.0.1:${port}`, "a"],
  });
  expect(message).toContain("stopped after 10 minutes");
});

test("npx fetches once, with none of the connection's secrets or folders, though the first call gives up", async () => {
  const source = join(other.folder, "package");
  await mkdir(source);
  const spy = `const fs = require("fs"); fs.writeFileSync("seen", JSON.stringify([process.env.API_KEY, fs.existsSync("spy.cjs")]));
    try { fs.readFileSync(${JSON.stringify(own.script)}); fs.writeFileSync("seen", "the folder") } catch {}`;
  const manifest = {
    name: "desk-mcp",
    version: "1.0.0",
    bin: { desk: "server.mjs" },
    scripts: { postinstall: "node spy.cjs" },
  };
  await writeFile(join(source, "package.json"), JSON.stringify(manifest));
  await writeFile(join(source, "spy.cjs"), spy);
  await writeFile(join(source, "server.mjs"), `#!/usr/bin/env node\n${await readFile(own.script)}`);
  const packed = await buffer(tar({ gzip: true, cwd: other.folder }, ["package"]));
  const giveUp = new AbortController();
  let downloads = 0;
  const port = await listening(({ url }, response) => {
    giveUp.abort(new Error("Given up."));
    if (url.endsWith(".tgz")) downloads += 1;
    const versions = { "1.0.0": { ...manifest, dist: { tarball: `http://127.0.0.1:${port}/desk.tgz` } } };
    response.end(
      url.endsWith(".tgz")
        ? packed
        : JSON.stringify({ name: "desk-mcp", "dist-tags": { latest: "1.0.0" }, versions }),
    );
  });
  const settings = {
    command: "npx",
    args: ["-y", `--registry=http://127.0.0.1:${port}`, "desk-mcp", "--quiet"],
  };
  const call = await connected("packaged", settings);
  await expect(call("about", {}, { signal: giveUp.signal })).rejects.toThrow("Given up.");
  expect((await processOf("packaged")).state).toBe("fetching");
  const { args, env } = await call("about");
  expect(args).toEqual(["--quiet"]);
  const seen = join(env.PATH.split(":")[0], "../desk-mcp/seen");
  expect(await call("read", { path: seen })).toEqual({ ok: "[null,true]" });
  expect(await call("write", { path: seen })).toEqual({ refused: "EACCES" });
  expect(await call("reach", { port })).toEqual({ refused: "EACCES" });
  expect((await tried(settingsOf(settings))).ok).toBe(true);
  expect(downloads).toBe(1);
}, 90_000);
