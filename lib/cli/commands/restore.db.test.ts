import { randomBytes } from "node:crypto";
import { mkdir, readdir, readFile, readlink, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { verifyPassword } from "@/lib/access/users/passwords";
import { storeSetupLink } from "@/lib/access/users/setup-links";
import { writeBackup } from "@/lib/platform/backup/write-backup";
import { runCommand } from "@/test/command";
import { testEnvironment } from "@/test/platform";
import { startTestServer } from "@/test/server";
import { shopStep } from "@/test/skill-lab";
import { expectFilled } from "@/test/stored-data/expect-filled";
import { ADMIN, SECRET } from "@/test/stored-data/fill";
import { FIXTURES } from "@/test/stored-data/restore-fixture";
import { startUpstream } from "@/test/upstream";

const PASSWORD = "the first password";
const LARGE = randomBytes(2_500_000);
const lab = {};

const run = (env, ...args) => runCommand([...args, "--json"], { cwd: lab.data, env });
const post = async (path, body) => (await lab.server.admin("POST", path, { body })).body;
const sql = (effect, query) => [{ id: "q", action: "sql", connection: "notes", effect, params: { query } }];

async function elsewhere(secret = SECRET) {
  const { env, cleanUp } = await testEnvironment();
  onTestFinished(cleanUp);
  return { ...env, SKILLYARD_SECRET: secret };
}

/** A backup of a server at work, which then goes on: it pays, writes, and takes access away. */
beforeAll(async () => {
  lab.environment = await testEnvironment();
  lab.env = { ...lab.environment.env, SKILLYARD_SECRET: SECRET };
  lab.data = lab.env.SKILLYARD_DATA_DIR;
  lab.file = join(lab.data, "backup.gz");
  lab.upstream = await startUpstream(({ url }) => (url === "/hang" ? undefined : {}));
  lab.server = await startTestServer({ ...lab.env, ...ADMIN });
  const { server } = lab;
  const { db } = server.services;

  await mkdir(join(lab.data, "shared/papers/empty"), { recursive: true });
  await writeFile(join(lab.data, "shared/papers/canary-name.txt"), "canary-words");
  await writeFile(join(lab.data, "shared/papers/large.bin"), LARGE);
  await symlink("../../secret", join(lab.data, "shared/papers/link"));
  await server.connect("papers", { type: "files", root: "shared/papers" });
  await server.connect("shop", { type: "http", base_url: lab.upstream.url });
  const seed = "CREATE TABLE notes (n serial PRIMARY KEY, body text)";
  await server.connect("notes", { type: "sql", embedded: true, read_only: false, seed });
  const twoNotes = "INSERT INTO notes (body) VALUES ('canary-row'), ('canary-row')";
  await server.publish({ name: "note", approval: "none", steps: sql("write", twoNotes) });
  await server.publish({
    name: "count",
    steps: sql("read", "SELECT count(*)::int AS notes FROM notes"),
    result: "{{ steps.q.rows[0].notes }}",
  });
  await server.publish({ name: "pay", approval: "human", steps: [shopStep("pay", "POST /pay")] });
  await server.publish({
    name: "hang",
    approval: "none",
    timeout_ms: 4_000,
    steps: [shopStep("hang", "POST /hang")],
  });

  lab.agent = await server.agent("kept");
  lab.leaked = await server.agent("leaked");
  lab.token = (await post("/tokens", { name: "leaked", role: "admin" })).token;
  const leaver = await post("/users", { email: "leaver@example.com", role: "admin", password: PASSWORD });
  const demoted = await post("/users", { email: "demoted@example.com", role: "admin", password: PASSWORD });
  await db.session.create({ data: { userId: demoted.id, expiresAt: new Date(Date.now() + 1e9) } });
  await storeSetupLink(db, "an-old-link", new Date());
  await post("/alerts/destinations", {
    name: "hook",
    type: "webhook",
    url: lab.upstream.url,
    events: ["skill.failure_spike"],
  });
  const later = new Date(Date.now() + 1e6);
  const { id: destinationId } = await db.alertDestination.findFirst();
  await db.alertDelivery.create({
    data: {
      destinationId,
      type: "skill.failure_spike",
      events: "[]",
      count: 1,
      createdAt: later,
      firstDueAt: later,
      dueAt: later,
    },
  });
  lab.waiting = (await lab.agent.call("pay")).call_id;
  expect((await lab.agent.call("note")).status).toBe("succeeded");
  const hanging = lab.agent.call("hang");
  await vi.waitUntil(() => lab.upstream.to("/hang").length === 1, 30_000);

  let isCopying = true;
  lab.notes = { before: 2, after: 2 };
  const keepWriting = async () => {
    while (isCopying) {
      if ((await lab.agent.call("note")).status === "succeeded") lab.notes.after += 2;
      await sleep(100);
    }
  };
  const backUp = writeBackup(server.services, lab.file).finally(() => {
    isCopying = false;
  });
  [lab.summary] = await Promise.all([backUp, keepWriting()]);
  lab.running = (await hanging).call_id;

  await lab.agent.call("note");
  await writeFile(join(lab.data, "shared/papers/canary-name.txt"), "later words");
  await post(`/approvals/${lab.waiting}`, { decision: "approve" });
  await server.admin("DELETE", "/agents/leaked");
  await server.admin("DELETE", `/tokens/${(await db.apiToken.findFirst()).id}`);
  await server.admin("DELETE", `/users/${leaver.id}`);
  await server.admin("PATCH", `/users/${demoted.id}`, { body: { role: "viewer" } });
  await server.admin("PUT", `/users/${demoted.id}/password`, { body: { password: "the second password" } });
  await server.restart(async () => {
    lab.restored = await run(lab.env, "restore", lab.file, "--replace");
  });
}, 240_000);
afterAll(async () => {
  await lab.server?.close();
  await lab.upstream?.close();
  await lab.environment?.cleanUp();
});

test("calls that waited or ran end as unknown, and a write cannot be approved twice", async () => {
  expect(lab.restored).toMatchObject({ code: 0, json: { ended: { sessions: 1, alert_deliveries: 1 } } });
  for (const call_id of [lab.waiting, lab.running])
    expect(await lab.server.logged({ call_id })).toMatchObject({
      status: "failed",
      error: { message: expect.stringMatching(/^Outcome unknown: a backup was restored/) },
    });
  expect(await post(`/approvals/${lab.waiting}`, { decision: "approve" })).toMatchObject({ status: 409 });
  expect(lab.upstream.to("/pay")).toHaveLength(1);
});

test("sessions, set-up links and queued alerts end, and the audit log tells of it", async () => {
  const { db } = lab.server.services;
  expect(await db.session.count()).toBe(0);
  expect(await db.setting.count({ where: { key: { startsWith: "setup-link" } } })).toBe(0);
  expect(await db.alertDelivery.findMany()).toMatchObject([{ status: "failed", dueAt: null }]);
  expect((await lab.server.admin("GET", "/audit")).body.items).toContainEqual(
    expect.objectContaining({ action: "backup.restored" }),
  );
});

test("access that was taken away after the backup stays away", async () => {
  expect(lab.restored.json.kept_revoked).toEqual({ agent_keys: 1, api_tokens: 1, users: 1 });
  expect((await lab.leaked.request("GET", "/tools")).status).toBe(401);
  expect((await lab.server.client(lab.token)("GET", "/agents")).status).toBe(401);
  expect((await lab.server.admin("GET", "/agents/leaked")).body.keys).toEqual([]);
  const users = await lab.server.services.db.user.findMany({ orderBy: { email: "asc" } });
  expect(users).toMatchObject([{ role: "admin" }, { email: "demoted@example.com", role: "viewer" }]);
  expect(await verifyPassword(PASSWORD, users[1].passwordHash)).toBe(false);
});

test("files and an embedded database that was being written to come back, and what they replace is kept", async () => {
  const papers = join(lab.data, "shared/papers");
  expect((await readdir(papers)).sort()).toEqual(["canary-name.txt", "empty", "large.bin", "link"]);
  expect(await readFile(join(papers, "canary-name.txt"), "utf8")).toBe("canary-words");
  expect((await readFile(join(papers, "large.bin"))).equals(LARGE)).toBe(true);
  expect(await readlink(join(papers, "link"))).toBe("../../secret");
  const replaced = join(lab.restored.json.replaced, "shared/papers/canary-name.txt");
  expect(await readFile(replaced, "utf8")).toBe("later words");

  const notes = (await lab.agent.call("count")).output;
  expect(notes % 2).toBe(0);
  expect(notes).toBeGreaterThanOrEqual(lab.notes.before);
  expect(notes).toBeLessThanOrEqual(lab.notes.after);
});

test("they are encrypted, so another secret neither restores them nor makes a backup of them", async () => {
  expect(lab.summary.folders).toEqual(["shared/papers", expect.stringMatching(/^connections\/notes-/)]);
  expect(gunzipSync(await readFile(lab.file)).toString()).not.toMatch(/canary-(name|words)/);
  const env = await elsewhere("another-secret");
  expect(await run(env, "restore", lab.file, "--replace")).toMatchObject({
    code: 0,
    json: { secret_matches: false, folders: [] },
  });
  await mkdir(join(env.SKILLYARD_DATA_DIR, "shared/papers"), { recursive: true });
  expect(await run(env, "backup", "second.gz")).toMatchObject({ code: 1, json: { folders_left_out: true } });
}, 120_000);

test("a restore that fails leaves the files as they were, and one on a new server keeps every key", async () => {
  const env = await elsewhere();
  const data = env.SKILLYARD_DATA_DIR;
  await mkdir(join(data, "shared/papers"), { recursive: true });
  await writeFile(join(data, "shared/papers/mine.txt"), "mine");
  // The second folder cannot be put in place, when the first already is.
  await writeFile(join(data, "connections"), "in the way");
  const before = await readdir(data);
  const cut = join(lab.data, "cut.gz");
  await writeFile(cut, gzipSync(gunzipSync(await readFile(lab.file)).subarray(0, -20), { level: 1 }));
  for (const file of [cut, lab.file]) {
    expect((await run(env, "restore", file, "--replace")).code).toBe(1);
    expect([await readdir(data), await readdir(join(data, "shared/papers"))]).toEqual([before, ["mine.txt"]]);
  }
  await rm(join(data, "connections"));
  const { json } = await run(env, "restore", lab.file, "--replace");
  expect([json.folders, json.kept_revoked]).toEqual([lab.summary.folders, undefined]);
}, 120_000);

test("a backup of the first release, which has no files, is restored too", async () => {
  const env = await elsewhere();
  expect((await run(env, "restore", join(FIXTURES, "0.1.0.jsonl.gz"), "--replace")).code).toBe(0);
  const found = JSON.parse(await readFile(join(FIXTURES, "0.1.0.json"), "utf8"));
  await expectFilled(env, found, { isWaitOver: true });
}, 120_000);
