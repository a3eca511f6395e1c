import { once } from "es-toolkit/function";
import { describe, expect, onTestFinished, test } from "vitest";
import { systemActor } from "@/lib/access/actor";
import { openSkill } from "@/lib/authoring/open-skill";
import { testEnvironment } from "@/test/platform";
import { startTestServer, type TestServer } from "@/test/server";
import { skillAt } from "@/test/skill-at";
import { skillsFolder } from "@/test/skills-folder";
import { loadDirectory } from "./load-directory";

const PATIENTLY = { timeout: 30_000, interval: 100 };
const SKILLYARD_SECRET = "shared-by-the-replicas-0123456789abcdef";

const TAXED = {
  "skill.json": { description: "Uses the rate." },
  "main.ts": 'import { rate } from "_shared/rate"; export const run = () => rate;',
};
const plain = (result, version?) => ({ "skill.json": { description: "Plain.", result, version } });
const release = (n) => ({
  plain: plain(n),
  taxed: TAXED,
  _shared: { "rate.ts": `export const rate = ${n};` },
});

async function write(directory, folders) {
  for (const [path, files] of Object.entries<Record<string, string | object>>(folders))
    await skillsFolder(directory).write(path, files);
}

const reload = (server) => server.admin("POST", "/folders/reload");
const revert = (server, paths) => server.admin("POST", "/folders/revert", { body: { paths } });
const folders = async (server) => (await server.admin("GET", "/folders")).body.items;
const outcomes = async (server) =>
  Object.fromEntries((await folders(server)).map((each) => [each.path, each.outcome]));
const audits = (server) => server.services.db.auditEvent.count();

async function live(server) {
  const read = async (name) => (await server.admin("GET", `/skills/${name}`)).body;
  return [(await read("plain")).result, Number(/\d+/.exec((await read("taxed")).shared_files["rate.ts"]))];
}

/** A server whose folder has held each of these in turn. */
async function serverAfter(...releases) {
  const server = await startTestServer({ SKILLYARD_SECRET });
  onTestFinished(server.close);
  for (const each of releases) {
    await write(server.config.skillsDir, each);
    await reload(server);
  }
  return server;
}

test("a held draft says whose work it replaces, before and after it is published", async () => {
  const names = ["fixed", "copied", "rolled"];
  const all = (result) => Object.fromEntries(names.map((name) => [name, plain(result)]));
  const server = await serverAfter(all(1), all(2));
  const [fixed, copied, rolled] = names.map((name) => skillAt(server, name));
  await fixed.put("stable", { ...(await fixed.read()), result: "hotfix" });
  await copied.put("stable", { ...(await copied.read()), result: 3 });
  await rolled.publish("1.0.0");
  await write(server.config.skillsDir, all(3));
  await skillsFolder(server.config.skillsDir).write("copied", {
    "skill.json": { description: "Reworded.", result: 3 },
  });
  await reload(server);
  await fixed.put("stable", { ...(await fixed.read()), owner: "Merged, and so not replaced" });

  const { created_by: author } = (await fixed.versions())["1.0.2"];
  const expected = {
    fixed: `It replaces what ${author} changed in 1.0.2: result.`,
    copied: undefined,
    rolled: "It replaces the rollback to 1.0.0: result.",
  };
  for (const name of names) {
    const { replaces, shown } = await openSkill(server.services, systemActor("test"), { name });
    expect(replaces).toEqual(expected[name]);
    const { warnings } = (await skillAt(server, name).publish(shown.version)).body;
    expect(warnings.find(({ message }) => message.startsWith("It replaces"))?.message).toBe(replaces);
    expect((await skillAt(server, name).read()).result).toBe(3);
  }
});

test("files whose version was rejected do not come back as the draft", async () => {
  const privileged = (result) => ({
    plain: { "skill.json": { description: "Plain.", result, capabilities: { admin: true } } },
  });
  const server = await serverAfter({ plain: plain(1) }, privileged(2));
  const skill = skillAt(server, "plain");
  await skill.post("/catch-up", { version: "1.0.1", channel: "staging" });
  expect((await skill.decide("reject")).status).toBe(200);
  await reload(server);
  expect((await skill.read()).channels).toEqual({ stable: "1.0.0", staging: null, draft: null });

  await write(server.config.skillsDir, privileged(3));
  await reload(server);
  expect((await skill.read("?channel=draft")).result).toBe(3);
});

test("a revert is loaded by a server that sees it happen, and waits for a person after a redeploy", async () => {
  const server = await serverAfter(release(1), release(2));
  const { skillsDir } = server.config;
  await write(skillsDir, release(1));
  await expect.poll(() => live(server), PATIENTLY).toEqual([1, 1]);

  await write(skillsDir, release(3));
  await reload(server);
  await server.restart(() => write(skillsDir, release(2)));
  await reload(server);
  expect(await live(server)).toEqual([3, 3]);
  expect(await outcomes(server)).toEqual({ plain: "older", _shared: "older", taxed: "published" });
  expect((await revert(server, ["taxed"])).status).toBe(409);
  expect((await revert(server, ["plain", "_shared"])).body.needing_attention).toBe(0);
  expect(await live(server)).toEqual([2, 2]);

  await server.restart(async () => {
    // Earlier files under a higher version need nobody.
    await write(skillsDir, { ...release(4), plain: plain(1, "1.1") });
    await skillsFolder(skillsDir).remove("taxed");
  });
  expect(await live(server)).toEqual([1, 4]);
  expect(await outcomes(server)).toEqual({ plain: "published", _shared: "published" });
});

describe.skipIf(!process.env.TEST_DATABASE_URL)("two replicas on one real Postgres", () => {
  async function replicaOf(first: TestServer, files) {
    const { env, cleanUp } = await testEnvironment("");
    const { SKILLYARD_SKILLS_DIR } = env;
    await write(SKILLYARD_SKILLS_DIR, files);
    const replica = await startTestServer({
      SKILLYARD_SECRET,
      SKILLYARD_SKILLS_DIR,
      DATABASE_URL: first.config.databaseUrl,
    });
    const close = once(() => replica.close().finally(cleanUp));
    onTestFinished(close);
    return Object.assign(replica, { stop: close });
  }

  test("an older one replaces nothing and forgets nothing, however often either loads", async () => {
    const newer = await serverAfter(release(1), { ...release(2), added: plain("new") });
    const before = await audits(newer);
    const older = await replicaOf(newer, release(1));
    for (const server of [older, newer, older]) {
      await reload(server);
      await server.restart();
      expect(await live(older)).toEqual([2, 2]);
    }
    expect(await audits(newer)).toBe(before);
    const held = (await folders(newer)).filter(({ outcome }) => outcome === "older");
    expect(held.map(({ path }) => path).sort()).toEqual(["_shared", "plain"]);
    expect(held[0].messages[0]).toContain("Other files have taken their place");
    await older.stop();
    expect(Object.values(await outcomes(newer))).toEqual(Array(4).fill("published"));
  });

  test("files that were never seen are older by their version, and so is the _shared that came with them", async () => {
    const newer = await serverAfter({ ...release(2), plain: plain(2, "2.0") });
    await replicaOf(newer, { ...release(1), plain: plain(1, "1.9") });
    expect(await live(newer)).toEqual([2, 2]);
    expect(JSON.stringify(await folders(newer))).toContain(
      "They declare 1.9.0, and files that declare 2.0.0",
    );
    // The request reaches the replica that lacks them.
    await revert(newer, ["plain", "_shared"]);
    await expect.poll(() => live(newer), PATIENTLY).toEqual([1, 1]);
    await reload(newer);
    expect(await live(newer)).toEqual([1, 1]);
  });

  test("a newer one is loaded, and the one that it replaces does not answer back", async () => {
    const older = await serverAfter(release(1));
    await replicaOf(older, release(2));
    await reload(older);
    expect(await live(older)).toEqual([2, 2]);
  });

  test("one that dies stops being reported", async () => {
    const newer = await serverAfter(release(1), release(2));
    await replicaOf(newer, release(1));
    newer.advanceClock(120_000);
    expect(Object.values(await outcomes(newer))).not.toContain("older");
  });

  test("a slow load on one does not land over a later load on the other", async () => {
    const slow = await serverAfter(release(1));
    const quick = await replicaOf(slow, release(1));
    const main = "export const run = () => new Promise((resolve) => setTimeout(resolve, 1500, 2));";
    const tests = [{ name: "slow", expect: { output: 2 } }];
    await write(slow.config.skillsDir, {
      plain: { "skill.json": { description: "Slow.", tests }, "main.ts": main },
    });
    const loading = loadDirectory(slow.services);
    await expect.poll(() => slow.services.db.folderSighting.count({ where: { path: "plain" } })).toBe(2);
    await write(quick.config.skillsDir, { plain: plain(3) });
    await Promise.all([loadDirectory(quick.services), loading]);
    await reload(slow);
    expect(await live(slow)).toEqual([3, 1]);
  });
});
