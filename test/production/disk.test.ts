import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { COMMAND_FILE } from "@/test/command";
import { testEnvironment } from "@/test/platform";
import { apiAt, publishOn, startReplica } from "@/test/replica";
import { ADMIN_TOKEN } from "@/test/server";
import { spawnServer } from "@/test/server-process";
import { emptyFolder } from "@/tooling/empty-folder";

const PATIENCE = { timeout: 60_000, interval: 100 };
const ECHO = {
  input_schema: { type: "object", properties: { text: { type: "string" } } },
  steps: [{ id: "size", action: "assert", params: { that: true, message: "No." } }],
};

async function furnish(url) {
  const admin = apiAt(url);
  expect((await publishOn(admin, "echo", ECHO)).body).toMatchObject({ name: "echo" });
  const agent = apiAt(url, (await admin("POST", "/agents", { name: "caller" })).body.key);
  const answered = [];
  return {
    admin,
    agent,
    health: () => admin("GET", "/health"),
    async call(bytes = 10) {
      const input = { text: randomBytes(bytes).toString("base64") };
      const answer = await agent("POST", "/skills/echo/call", { input });
      if (answer.status === 200) answered.push(answer.body.call_id);
      return answer;
    },
    async expectNothingLost() {
      expect(answered.length).toBeGreaterThan(0);
      for (const id of answered.splice(0)) expect((await admin("GET", `/calls/${id}`)).status).toBe(200);
    },
  };
}

async function expectRefusalThenRecovery(client, makeRoom) {
  const full = { status: 503, body: { detail: expect.stringContaining("disk") } };
  await expect.poll(client.health, PATIENCE).toMatchObject(full);
  expect(await client.call()).toMatchObject(full);
  makeRoom();
  await expect.poll(client.health, PATIENCE).toMatchObject({ status: 200 });
  expect((await client.call()).body.status).toBe("succeeded");
  await client.expectNothingLost();
}

describe("on a disk that is watched", () => {
  const lab = {};
  const trace = () => readFileSync(`${lab.control}.trace`, "utf8").split("\n");

  beforeAll(async () => {
    lab.environment = await testEnvironment("");
    const scratch = realpathSync(lab.environment.env.SKILLYARD_DATA_DIR);
    lab.control = join(scratch, "full");
    lab.data = join(scratch, "new", "data");
    lab.server = await startReplica({
      ...lab.environment.env,
      SKILLYARD_DATA_DIR: lab.data,
      SKILLYARD_SECRET: "",
      SKILLYARD_LOG_LEVEL: "debug",
      FAULTY_DISK: lab.control,
      NODE_OPTIONS: `${process.env.NODE_OPTIONS} --require ${JSON.stringify(join(import.meta.dirname, "../faulty-disk.cjs"))}`,
    });
    lab.client = await furnish(lab.server.url);
  });
  afterAll(async () => {
    await lab.server?.stop();
    await lab.environment?.cleanUp();
  });

  test("a new data folder is synced, with its database's files and the folders above", () => {
    const made = ["../..", "..", ".", "database", "database/pgdata.draft/global/pg_control"];
    expect(trace()).toEqual(expect.arrayContaining(made.map((path) => `sync ${join(lab.data, path)}`)));
  });

  async function expectLogSyncedBy(folder, work) {
    const before = trace().length - 1;
    await work();
    const ofLog = trace()
      .slice(before)
      .filter((line) => line.includes(`/${folder}`) && /pg_wal.\w{24}/.test(line));
    expect(ofLog.join("\n")).toMatch(/^write .*\nsync /m);
  }

  test("the log is synced before a call is answered", async () => {
    for (let round = 0; round < 10; round++)
      await expectLogSyncedBy("database/", async () => expect((await lab.client.call()).status).toBe(200));
  });

  test("so is the log of an embedded SQL connection", async () => {
    const { admin, agent } = lab.client;
    const seed = "CREATE TABLE notes (body text)";
    await admin("PUT", "/connections/notes", { type: "sql", embedded: true, read_only: false, seed });
    const params = { query: "INSERT INTO notes VALUES ('kept')" };
    const steps = [{ id: "add", action: "sql", connection: "notes", effect: "write", params }];
    expect((await publishOn(admin, "note", { approval: "none", steps })).body).toMatchObject({
      name: "note",
    });
    const note = async () =>
      expect((await agent("POST", "/skills/note/call", {})).body.status).toBe("succeeded");
    await note();
    await expectLogSyncedBy("connections/", note);
  });

  test("so are the folders that lead to a file that a skill wrote", async () => {
    const { admin, agent } = lab.client;
    mkdirSync(join(lab.data, "papers"));
    await admin("PUT", "/connections/papers", { type: "files", root: "papers", read_only: false });
    const params = { op: "write", path: "new/a.txt", content: "kept" };
    const steps = [{ id: "keep", action: "files", connection: "papers", params }];
    expect((await publishOn(admin, "keep", { approval: "none", steps })).body).toMatchObject({
      name: "keep",
    });
    expect((await agent("POST", "/skills/keep/call", {})).body.status).toBe("succeeded");
    const folders = ["papers", "papers/new"].map((path) => `sync ${join(lab.data, path)}`);
    expect(trace()).toEqual(expect.arrayContaining(folders));
  });

  test.each([
    ["as a table grows", "/database/pgdata/base/"],
    ["in the middle of a log file", "/database/"],
    ["as a log file is started", "/xlogtemp"],
  ])(
    "when it fills %s, calls are refused until there is room, and none is lost",
    async (_when, paths) => {
      await lab.client.call();
      writeFileSync(lab.control, `${paths}|room.probe`);
      let answer = await lab.client.call();
      while (answer.status === 200) answer = await lab.client.call(45_000);
      expect(answer.status).toBe(503);
      await expectRefusalThenRecovery(lab.client, () => rmSync(lab.control));
    },
    180_000,
  );

  test("a database that hangs is not called healthy", async () => {
    const pid = Number([...lab.server.stdout().matchAll(/"database_pid":(\d+)/g)].at(-1)[1]);
    process.kill(pid, "SIGSTOP");
    try {
      await expect.poll(lab.client.health, { timeout: 20_000 }).toMatchObject({ status: 503 });
    } finally {
      process.kill(pid, "SIGCONT");
    }
    await expect.poll(lab.client.health, PATIENCE).toMatchObject({ status: 200 });
  });
});

/** Runs a command with a small disk at `$0`, which only that command sees. */
const ON_SMALL_DISK = ["-Urm", "sh", "-c", 'mount -t tmpfs -o size=160m small "$0" && exec "$@"'];
const mayMount = spawnSync("unshare", [...ON_SMALL_DISK, "/mnt", "true"]).status === 0;

test("a real disk that fills is refused, also across a crash, until it has room", async ({ skip }) => {
  skip(!mayMount, "This user cannot make a mount namespace.");
  const { env, cleanUp } = await testEnvironment("");
  const disk = await emptyFolder();
  const server = spawnServer(
    "unshare",
    [...ON_SMALL_DISK, disk.path, process.execPath, COMMAND_FILE, "start", "--no-console"],
    {
      ...env,
      SKILLYARD_DATA_DIR: disk.path,
      SKILLYARD_ADMIN_TOKEN: ADMIN_TOKEN,
      SKILLYARD_LOG_LEVEL: "debug",
    },
  );
  onTestFinished(() => server.stop().then(disk.remove).then(cleanUp));
  const client = await furnish(await server.ready());
  await client.call();

  const filler = `/proc/${server.child.pid}/root${disk.path}/filler`;
  expect(() => writeFileSync(filler, Buffer.alloc(160 * 2 ** 20))).toThrow("ENOSPC");
  await client.call(45_000);
  await expect.poll(client.health, PATIENCE).toMatchObject({ status: 503 });
  spawnSync("kill", ["-KILL", /"database_pid":(\d+)/.exec(server.stdout())[1]]);
  await expect.poll(server.stdout, PATIENCE).toContain("Starting it again");
  await expectRefusalThenRecovery(client, () => rmSync(filler));
}, 180_000);
